/**
 * The one place where a caller's limit meets an operation: its `{id}`, its query and its result all pass through here,
 * whatever it declares. test/api/limits/ holds every operation to it.
 */
import { z } from "zod";
import { readSight } from "@/db/alerts/sight";
import { listSilences } from "@/db/alerts/silences";
import type { Executor } from "@/db/client";
import { type Limit, limitOf, narrow } from "@/domain/access/limit";
import { isSilenceInside } from "@/domain/alerts/within";
import { ApiError } from "@/domain/errors";
import type { QueryScope } from "@/domain/metrics/query";
import type { Caller } from "./caller";
import { trimOf } from "./limited-shapes";
import type { Declaration, Operation } from "./operation";

/** The caller's limit. It throws if they have one that the operation cannot keep to. */
export function requireLimitKept(caller: Caller, { scope, underLimit, wholeServices }: Declaration): Limit | undefined {
  const within = caller.kind === "anonymous" || scope === "open" ? undefined : limitOf(caller);
  if (within && !underLimit) throw new ApiError(403, "forbidden", "This needs a key or a person without a limit.");
  if (within?.accounts && wholeServices) {
    throw new ApiError(403, "forbidden", "This concerns whole services, and you are limited to some accounts.");
  }
  return within;
}

/** For each kind of thing that an `{id}` names, those inside a limit. */
const LISTS_INSIDE: Record<string, (db: Executor, within: Limit) => Promise<readonly { id: string }[]>> = {
  channel: async (db, within) => (await readSight(db, within)).channels,
  async silence(db, within) {
    const sight = await readSight(db, within);
    return (await listSilences(db, Date.now())).filter((silence) => isSilenceInside(sight, silence));
  },
};

export async function isIdOutside(
  db: Executor,
  id: string,
  within: Limit | undefined,
  { route, underLimit, uuidOf = "" }: Declaration & Pick<Operation, "uuidOf">,
): Promise<boolean> {
  if (!within) return false;
  const inside = await LISTS_INSIDE[uuidOf]?.(db, within);
  if (!inside && underLimit === "id") throw new Error(`${route} has no id to check`);
  return inside?.every((own) => own.id !== id.toLowerCase()) ?? false;
}

function isScope(query: unknown): query is QueryScope {
  return typeof query === "object" && query !== null && "filters" in query;
}

/** A checked query, with its filters narrowed to the limit. */
export function limitQuery(query: unknown, within: Limit | undefined, { route, underLimit }: Declaration): unknown {
  if (!within) return query;
  if (isScope(query)) return { ...query, filters: narrow(query.filters, within), within };
  if (underLimit === "query") throw new Error(`${route} has no filters to narrow`);
  return query;
}

/** An answer, without what its limited shapes keep from the caller. */
export async function limitResult(
  db: Executor,
  answer: unknown,
  within: Limit | undefined,
  { route, underLimit, result }: Declaration,
): Promise<unknown> {
  if (!within) return answer;
  const trim = result instanceof z.ZodType ? trimOf(result) : undefined;
  if (!trim && underLimit === "result") throw new Error(`${route} has no limited shape in its result`);
  return trim ? trim(answer, await readSight(db, within)) : answer;
}
