import { sql } from "drizzle-orm";
import { longestFirst, type SilentRun } from "@/domain/calls/silent-runs";
import { type RunRow, SWALLOWED_LIMITS } from "@/domain/calls/swallowed";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { hasLabels } from "../scope";
import { conversationsOfCalls } from "./find-conversations";
import { among } from "./keys";
import { readProfiles } from "./profiles";
import { readSources } from "./read-calls";
import { readRows } from "./rows";
import { followWithin, isWhollyInside } from "./within";

/** The longest runs that reach into a range. A run has the labels of its last call. */
export async function readLongestRuns(db: Executor, { from, to, filters, within }: QueryScope): Promise<RunRow[]> {
  const { account, conversation, ...ofSource } = filters;
  const named = conversation?.length ? await conversationsOfCalls(db, sql`true`, filters) : undefined;
  const found = await analyticRows<{ id: string; source_id: string; account: string; run: SilentRun }>(
    db,
    sql`select conversation_id as id, source_id, account, run from silent_runs
      where last_at >= ${toIso(from)} and time < ${toIso(to)} and ${hasLabels({ account })}
        and source_id in (select id from sources where ${hasLabels(ofSource)})
        and ${named ? among("conversation_id", named.matches.keys()) : sql`true`}
      order by calls desc, duration_ms desc limit ${SWALLOWED_LIMITS.runs}`,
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
  const runs = found.flatMap(({ id, source_id, account, run }) => {
    const labels = { account, service: sources.get(source_id)?.service ?? "" };
    const own = remade.get(id);
    if (!own) {
      const isShown = !within || owners.some((row) => row.id === id && !spanning.includes(row));
      return isShown ? { ...run, ...labels, conversation: names.get(id) ?? run.first.id } : [];
    }
    const conversation = own.conversation.label ?? own.conversation.first.id;
    return [...own.runs.values()]
      .filter(({ first, last }) => last.id === run.last.id && Date.parse(first.time) < to)
      .map(({ sourceId: _, ...part }) => ({ ...part, ...labels, conversation }));
  });
  return runs.sort(longestFirst);
}
