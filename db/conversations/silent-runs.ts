import { sql } from "drizzle-orm";
import type { SilentRun } from "@/domain/calls/silent-runs";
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
import { isWhollyInside } from "./within";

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
  const owners = await readRows(db, among("id", ids), ids.length);
  const names = new Map(owners.map(({ id, label, first_call_id }) => [id, label ?? first_call_id]));
  const sources = await readSources(
    db,
    found.map(({ source_id }) => source_id),
  );
  // A run can hold the calls of any service or account in its conversation.
  const profiles = await readProfiles(db, within ? owners.map(({ profile_id }) => profile_id) : []);
  const own = owners.filter((row) => isWhollyInside(within, row, profiles.get(row.profile_id)));
  const shown = within ? found.filter((run) => own.some(({ id }) => id === run.id)) : found;
  return shown.map(({ id, source_id, account, run }) => ({
    ...run,
    conversation: names.get(id) ?? run.first.id,
    account,
    service: sources.get(source_id)?.service ?? "",
  }));
}
