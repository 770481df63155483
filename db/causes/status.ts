import { type SQL, sql } from "drizzle-orm";
import type { StatusChange } from "@/domain/causes/query";
import { CAUSE_LIMITS, type CauseDetail } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { hasLabelsOfSource } from "../calls/sources";
import { type Executor, rows } from "../client";
import { inRange } from "../scope";
import { epochMs } from "../sql/time";
import { readSpans } from "./spans";

/** A condition on `findings`, whatever the service. It avoids `is not distinct from`, which cannot use an index. */
const ofPlace = ({ cause, path }: CauseKey): SQL =>
  sql`cause = ${cause} and ${path === null ? sql`place is null` : sql`place = ${path}`}`;

/** A condition on `labelled_findings`: those of one cause. */
export const ofCause = (key: CauseKey): SQL =>
  sql`environment = ${key.environment} and service = ${key.service} and ${ofPlace(key)}`;

/** A condition on `findings` alone: those of one cause in a scope. */
export async function ofCauseIn(db: Executor, key: CauseKey, scope: QueryScope): Promise<SQL> {
  const { filters } = scope;
  const isLeftOut = (label: "environment" | "service"): boolean =>
    Boolean(filters[label]?.length) && !filters[label]?.includes(key[label]);
  if (isLeftOut("environment") || isLeftOut("service")) return sql`false`;
  const own = { ...filters, environment: [key.environment], service: [key.service] };
  const labels = await hasLabelsOfSource(db, own, { byIndex: true });
  return sql`${inRange(scope)} and ${labels} and ${ofPlace(key)}`;
}

/** The rows of `causes`, a materialised list of environment, service, cause and place, that have no finding. */
export function withoutFindings(causes: string): SQL {
  return sql.raw(`with found as materialized (
      select distinct environment, service, cause, place from ${causes} join labelled_findings using (environment, service, cause, place))
    select * from ${causes} except select * from found`);
}

interface ReleaseOfCause {
  release: string;
  shipped: number;
  /** When it first had a recurring finding of the cause. */
  affected: number | null;
}

async function releasesOf(db: Executor, key: CauseKey): Promise<ReleaseOfCause[]> {
  const affected = new Map((await readSpans(db, [key])).map(({ release, from }) => [release, from]));
  const releases = await rows<Omit<ReleaseOfCause, "affected">>(
    db,
    sql`select release, ${epochMs("min(first_seen)")} as shipped from sources
      where environment = ${key.environment} and service = ${key.service} and release <> ${UNKNOWN_LABEL}
      group by release order by 2`,
  );
  return releases.map((each) => ({ ...each, affected: affected.get(each.release) ?? null }));
}

/** Going back to a release is a rollback if a newer one has the cause. */
function isRollback(shipped: number, releases: readonly ReleaseOfCause[]): boolean {
  return releases.some((other) => other.shipped > shipped && other.affected !== null);
}

/** The service's latest releases that have had no recurring finding of the cause. */
export async function fixCandidates(db: Executor, key: CauseKey): Promise<CauseDetail["fix_candidates"]> {
  const releases = await releasesOf(db, key);
  return releases
    .filter(({ affected }) => affected === null)
    .slice(-CAUSE_LIMITS.fixCandidates)
    .map(({ release, shipped }) => ({ release, first_seen: toIso(shipped), rollback: isRollback(shipped, releases) }))
    .reverse();
}

/**
 * A fix is dated by its release's first call, and a rollback by when it is marked.
 * Where no release is named, it is the newest at that time, if that one had not shown the cause.
 */
async function fixOf(db: Executor, change: StatusChange): Promise<{ since: number; release: string | null }> {
  const releases = await releasesOf(db, change.key);
  const since = change.since ?? Date.now();
  if (change.release === undefined) {
    const newest = releases.findLast(({ shipped }) => shipped <= since);
    return { since, release: newest && (newest.affected ?? since) >= since ? newest.release : null };
  }
  const shipped = releases.find(({ release }) => release === change.release)?.shipped ?? since;
  return { since: change.since ?? (isRollback(shipped, releases) ? since : shipped), release: change.release };
}

export async function setCauseStatus(db: Executor, change: StatusChange): Promise<void> {
  const { environment, service, cause, path } = change.key;
  const key = sql`${environment}, ${service}, ${cause}, ${path ?? ""}`;
  const ofKey = sql`(environment, service, cause, path) = (${key})`;
  if (change.status === "open") {
    await db.execute(sql`delete from cause_marks where ${ofKey}`);
  } else if (change.status === "not_intended") {
    await db.execute(sql`with unmarked as (
        delete from cause_marks where ${ofKey} and mark = 'intended' and earlier_fix is null)
      update cause_marks set mark = 'resolved', since = earlier_fix, earlier_fix = null
      where ${ofKey} and earlier_fix is not null`);
  } else if (change.status === "intended") {
    await db.execute(sql`insert into cause_marks as old (environment, service, cause, path, mark, since)
      values (${key}, 'intended', ${toIso(change.since ?? Date.now())})
      on conflict (environment, service, cause, path) do update set mark = excluded.mark, since = excluded.since,
        earlier_fix = case when old.mark = 'resolved' then old.since else old.earlier_fix end`);
  } else {
    const { since, release } = await fixOf(db, change);
    await db.execute(sql`insert into cause_marks (environment, service, cause, path, mark, since, fixed_release)
      values (${key}, 'resolved', ${toIso(since)}, ${release})
      on conflict (environment, service, cause, path) do update set mark = excluded.mark, since = excluded.since,
        fixed_release = excluded.fixed_release, earlier_fix = null`);
  }
}
