import { type SQL, sql } from "drizzle-orm";
import type { CallRecord } from "@/domain/calls/record";
import { type CallMark, keyOf } from "@/domain/conversations/call";
import { analyticRows, type Executor } from "../client";
import { isAmongCalls } from "./by-key";
import { toCallRecord } from "./call-row";
import { readSettings, readSources } from "./sources";

/**
 * The rows that a query of `calls` gives, as the API returns them, newest first. The labels are added afterwards, since
 * a worker of Citus that had to join them could not stop at a limit.
 */
export async function readRecords(db: Executor, query: SQL, options?: { byIndex: boolean }): Promise<CallRecord[]> {
  const found = await analyticRows<{ call: object; source_id: string; settings_id: string }>(
    db,
    sql`with found as materialized (${query})
      select row_to_json(found) as call, source_id, settings_id from found order by time desc, id desc`,
    options,
  );
  const sources = await readSources(db, new Set(found.map(({ source_id }) => source_id)));
  const settings = await readSettings(db, new Set(found.map(({ settings_id }) => settings_id)));
  return found.map(({ call, source_id, settings_id }) =>
    toCallRecord(Object.assign(call, { ...sources.get(source_id), settings: settings.get(settings_id) })),
  );
}

/** These calls as the API returns them, by `keyOf`. */
export async function recordsOf(db: Executor, keys: readonly CallMark[]): Promise<Map<string, CallRecord>> {
  const records = await readRecords(db, sql`select * from calls where ${isAmongCalls(keys)}`, { byIndex: true });
  return new Map(records.map((record) => [keyOf({ id: record.id, time: Date.parse(record.time) }), record]));
}
