import { sql } from "drizzle-orm";
import { longestFirst } from "@/domain/calls/silent-runs";
import { type RunRow, SWALLOWED_LIMITS } from "@/domain/calls/swallowed";
import type { QueryScope } from "@/domain/metrics/query";
import { floorTo, HOUR_MS, toIso } from "@/domain/time";
import { hasLabelsOfSource, readSources } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { LAST_HOUR } from "../schema/conversations";
import { isoTime } from "../sql/time";
import { conversationsOfCalls } from "./find-conversations";
import { among } from "./keys";
import { readProfiles } from "./profiles";
import { readRows } from "./rows";
import { followWithin, isWhollyInside } from "./within";

type StoredRun = Omit<RunRow, "conversation" | "service"> & { id: string; source_id: string; last_at: string };

/** The longest runs that reach into a range. A run has the labels of its last call. */
export async function readLongestRuns(db: Executor, { from, to, filters, within }: QueryScope): Promise<RunRow[]> {
  const { conversation, ...labels } = filters;
  const named = conversation?.length ? await conversationsOfCalls(db, sql`true`, filters) : undefined;
  const found = await analyticRows<StoredRun>(
    db,
    sql`with longest as materialized (
        select * from silent_runs
        where ${LAST_HOUR} >= ${toIso(floorTo(from, HOUR_MS))} and last_at >= ${toIso(from)} and time < ${toIso(to)}
          and ${await hasLabelsOfSource(db, labels)}
          and ${named ? among("conversation_id", named.matches.keys()) : sql`true`}
        order by calls desc, duration_ms desc limit ${SWALLOWED_LIMITS.runs})
      select conversation_id as id, source_id, account, calls, hidden_updates, duration_ms::float8, ${isoTime("last_at")} as last_at,
        json_build_object('id', first_call_id, 'time', ${isoTime("time")}, 'number', number) as first
      from longest`,
  );
  const ids = found.map(({ id }) => id);
  const owners = await readRows(db, among("id", ids));
  const names = new Map(owners.map(({ id, label, first_call_id }) => [id, label ?? first_call_id]));
  const sources = await readSources(
    db,
    found.map(({ source_id }) => source_id),
  );
  // A run can hold the calls of any service or account in its conversation, and its numbers count them.
  const profiles = await readProfiles(db, within ? owners.map(({ profile_id }) => profile_id) : []);
  const spanning = owners.filter((row) => !isWhollyInside(within, row, profiles.get(row.profile_id)));
  const remade = await followWithin(db, within, spanning);
  const runs = found.flatMap(({ id, source_id, account, last_at, ...run }) => {
    const sender = { account, service: sources.get(source_id)?.service ?? "" };
    const own = remade.get(id);
    if (!own) {
      const isShown = !within || owners.some((row) => row.id === id && !spanning.includes(row));
      return isShown ? { ...run, ...sender, conversation: names.get(id) ?? run.first.id } : [];
    }
    const conversation = own.conversation.label ?? own.conversation.first.id;
    return [...own.runs.values()]
      .filter((part) => part.last.time === last_at && part.sourceId === source_id && Date.parse(part.first.time) < to)
      .map(({ first, calls, hidden_updates, duration_ms }) => ({
        first,
        calls,
        hidden_updates,
        duration_ms,
        conversation,
        ...sender,
      }));
  });
  // Two runs that end together each find both.
  return [...new Map(runs.map((run) => [run.first.time + run.first.id, run])).values()].sort(longestFirst);
}
