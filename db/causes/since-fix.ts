import { sql } from "drizzle-orm";
import type { CauseHistory, SinceFix } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import { isMatch, type Profile, sumOf } from "@/domain/conversations/profile";
import { END_OF_TIME } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { among } from "../conversations/keys";
import { countBegun, countRows } from "../conversations/totals";
import { hasFix, reopensFix } from "./fixes";
import { IS_RECURRING } from "./recurring";
import { ofCause } from "./status";

/** How the service's conversations have fared since a fix. Those with one call replay nothing, and are left out. */
export async function sinceFix(db: Executor, key: CauseKey, { since, fixed_release }: CauseHistory): Promise<SinceFix> {
  const { environment, service } = key;
  const mark = sql`(select ${since}::timestamptz as since, ${fixed_release}::text as fixed_release) as mark`;
  const fixed = await rows<{ release: string }>(
    db,
    sql`select distinct release from ${mark}, sources where environment = ${environment} and service = ${service} and ${hasFix("sources")}`,
  );
  const filters = { environment: [environment], service: [service], release: fixed.map(({ release }) => release) };
  const isCounted = ({ releases }: Profile): boolean =>
    fixed.length > 0 &&
    releases.some((part) => isMatch(part, filters) && part.began && (part.diagnosed || releases.length > 1));

  const hit = await analyticRows<{ id: string; again: boolean; on_older: boolean; recurring: boolean }>(
    db,
    sql`with found as materialized (select * from labelled_findings where ${ofCause(key)} and time >= ${since})
      select conversation_id as id, bool_or(${reopensFix("finding")}) as again,
        bool_or(${IS_RECURRING} and not ${hasFix("finding")}) as on_older, bool_or(${IS_RECURRING}) as recurring
      from ${mark}, found as finding where conversation_id is not null group by 1`,
  );
  const begunSince = (some: typeof hit): ReturnType<typeof countRows> =>
    countRows(
      db,
      sql`began_at >= ${since} and ${among(
        "id",
        some.map(({ id }) => id),
      )}`,
    );
  const again = hit.filter((each) => each.again);
  const [all, recurring, oneTime] = await Promise.all([
    countBegun(db, { from: Date.parse(since as string), to: END_OF_TIME, filters }),
    begunSince(again),
    begunSince(hit.filter((each) => !each.recurring)),
  ]);
  return {
    conversations: sumOf(all, isCounted) + sumOf(recurring, (profile) => !isCounted(profile)),
    recurring: sumOf(recurring),
    one_time: sumOf(oneTime, isCounted),
    begun_earlier: again.length - sumOf(recurring),
    on_older_releases: hit.filter((each) => each.on_older && !each.again).length,
  };
}
