import { and, type Column, desc, eq, gte, lt, or, type SQL, sql } from "drizzle-orm";
import { AUDIT_PAGE, type AuditEntry, type AuditQuery } from "@/domain/access/audit";
import { storableText } from "@/domain/text";
import { DAY_MS } from "@/domain/time";
import type { Executor } from "../client";
import { auditLog } from "../schema/audit";
import { marksFor } from "./erased";

export interface NewEntry extends Pick<AuditEntry, "actor" | "action" | "target"> {
  details?: readonly string[];
  outcome?: AuditEntry["outcome"];
  route?: string;
}

export async function recordEntry(db: Executor, { details = [], outcome = "done", ...entry }: NewEntry): Promise<void> {
  await db
    .insert(auditLog)
    .values({ ...entry, outcome, target: storableText(entry.target), details: storableText(details.join("\n")) });
}

function contains(column: Column, part?: string): SQL | undefined {
  return part ? sql`strpos(lower(${column}), lower(${part})) > 0` : undefined;
}

export async function listEntries(
  db: Executor,
  { from, to, actor, action, target, cursor, limit = AUDIT_PAGE.defaultRows }: AuditQuery,
): Promise<{ rows: AuditEntry[]; next_cursor: string | null }> {
  const marks = target ? await marksFor(db, target) : [];
  const found = await db
    .select()
    .from(auditLog)
    .where(
      and(
        from === undefined ? undefined : gte(auditLog.time, new Date(from)),
        to === undefined ? undefined : lt(auditLog.time, new Date(to)),
        action ? eq(auditLog.action, action) : undefined,
        cursor ? lt(auditLog.id, BigInt(cursor)) : undefined,
        contains(auditLog.actor, actor),
        or(
          contains(auditLog.target, target),
          ...marks.flatMap((mark) => [contains(auditLog.target, mark), contains(auditLog.details, mark)]),
        ),
      ),
    )
    .orderBy(desc(auditLog.id))
    .limit(limit + 1);
  const rows = found.slice(0, limit).map((row) => ({ ...row, id: String(row.id), time: row.time.toISOString() }));
  return { rows, next_cursor: found.length > limit ? (rows.at(-1)?.id ?? null) : null };
}

export async function listActions(db: Executor): Promise<string[]> {
  const found = await db.selectDistinct({ action: auditLog.action }).from(auditLog).orderBy(auditLog.action);
  return found.map(({ action }) => action);
}

const RETENTION_DAYS = { usual: 365, most: 3650 };

/** Throws on a value that is no number of days, so call it once at start. */
export function auditDaysFromEnv(): number {
  const text = process.env.BINDWATCH_RETAIN_AUDIT_DAYS?.trim();
  if (!text) return RETENTION_DAYS.usual;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= RETENTION_DAYS.most) return Number(text);
  throw new Error(`BINDWATCH_RETAIN_AUDIT_DAYS is "${text}", but must be from 1 to ${RETENTION_DAYS.most}.`);
}

export async function dropOldEntries(db: Executor, days: number, now = Date.now()): Promise<void> {
  await db.delete(auditLog).where(lt(auditLog.time, new Date(now - days * DAY_MS)));
}
