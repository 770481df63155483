import { type NewEntry, recordEntry } from "@/db/audit/log";
import { findTarget, type Target } from "@/db/audit/targets";
import type { Database, Executor } from "@/db/client";
import { transactionLock } from "@/db/sql/locks";
import { differences, type Fields } from "@/domain/access/differences";
import type { Caller } from "./caller";
import type { AuditMode, Context, Described, Operation } from "./operation";

type Input<Db extends Executor = Database> = Context<Db> & { id: unknown; query: unknown; body: unknown };

/** What the trail needs of any operation, whatever its input and result. */
export interface Audited extends Pick<Operation, "route" | "summary" | "noTimeLimit" | "audit"> {
  describe?(input: Input<Executor> & { result: unknown }): Described | Promise<Described>;
  handle(input: Input<Executor>): Promise<unknown>;
}

function isRead({ route }: Audited): boolean {
  return route.startsWith("GET ");
}

export function auditModeOf(operation: Audited): AuditMode | "transaction" {
  if (operation.audit) return operation.audit;
  if (isRead(operation)) return "none";
  return operation.noTimeLimit ? "ahead" : "transaction";
}

function collectionOf({ route }: Audited): string {
  return route.split("/")[3] ?? "";
}

export async function actorOf(db: Executor, caller: Caller): Promise<string> {
  if (caller.kind === "anonymous") return "anonymous";
  if (caller.kind === "person") return caller.email;
  return (await findTarget(db, "keys", caller.id))?.name ?? `key ${caller.id}`;
}

/** A body can hold a secret, so its values are shown only through the target's own fields. */
function detailsOf(body: unknown, before?: Target, after?: Target): string[] {
  const unshown = Object.keys(body ?? {}).filter((field) => !(field in { ...before?.fields, ...after?.fields }));
  const changed = after ? differences(before?.fields, after.fields) : [];
  const isNew = after && !before;
  return isNew || unshown.length === 0 ? changed : [...changed, `given: ${unshown.join(", ")}`];
}

interface Seen {
  before?: Target;
  after?: Target;
  result?: unknown;
}

async function entryFor(db: Executor, operation: Audited, input: Input, seen: Seen): Promise<NewEntry> {
  const { before, after, result } = seen;
  return {
    actor: await actorOf(db, input.caller),
    action: operation.summary,
    route: operation.route,
    target: (before ?? after)?.name ?? [collectionOf(operation), input.id].join(" ").trim(),
    details: detailsOf(input.body, before, after),
    ...(await operation.describe?.({ ...input, db, result })),
  };
}

function handleInTransaction(operation: Audited, input: Input): Promise<unknown> {
  const collection = collectionOf(operation);
  return input.db.transaction(async (tx) => {
    // Two changes to one thing take turns, so that each entry tells what its own change did.
    if (input.id) await tx.execute(transactionLock(`change:${encodeURIComponent(String(input.id))}`));
    const before = await findTarget(tx, collection, input.id);
    const result = await operation.handle({ ...input, db: tx });
    const after = await findTarget(tx, collection, input.id ?? (result as Fields | undefined)?.id);
    await recordEntry(tx, await entryFor(tx, operation, input, { before, after, result }));
    return result;
  });
}

async function handleAfterEntry(operation: Audited, input: Input): Promise<unknown> {
  const before = await findTarget(input.db, collectionOf(operation), input.id);
  const record = async (outcome: NewEntry["outcome"], result?: unknown): Promise<void> =>
    recordEntry(input.db, { ...(await entryFor(input.db, operation, input, { before, result })), outcome });
  await record("started");
  // An export goes on streaming after its handler returns, so its end is not known here.
  if (isRead(operation)) return operation.handle(input);
  const result = await operation.handle(input).catch(async (error: unknown): Promise<never> => {
    // If the database is what failed, the caller needs the first error, and `started` stays the last word.
    await record("failed").catch(() => {});
    throw error;
  });
  await record("done", result);
  return result;
}

/** Runs the handler, and writes the audit entries that its declaration calls for. */
export function handleAudited(operation: Audited, input: Input): Promise<unknown> {
  const mode = auditModeOf(operation);
  if (mode === "transaction") return handleInTransaction(operation, input);
  return mode === "ahead" ? handleAfterEntry(operation, input) : operation.handle(input);
}
