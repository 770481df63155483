import { sql } from "drizzle-orm";
import type { CausePlace } from "@/domain/conversations/call";
import { isMatch, type Profile, sumOf } from "@/domain/conversations/profile";
import { grouped } from "@/domain/grouped";
import { RELEASE_LIMITS, type ReleaseKey } from "@/domain/releases/comparison";
import { type Ending, endingOf, type Length, unreachedLength } from "@/domain/releases/running";
import type { ReleaseFacts } from "@/domain/releases/verdict";
import { DAY_MS, END_OF_TIME, MINUTE_MS, type TimeRange, toIso } from "@/domain/time";
import { spanOfSources } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { countBegun, countRows } from "../conversations/totals";
import { hasLabels } from "../scope";
import { epochMs } from "../sql/time";
import { ofProfiles, readService, type Service, Side } from "./side";

export interface ReadRelease extends ReleaseFacts {
  spanning: number;
  causes: (CausePlace & { conversations: number })[];
  /** From its first call to the end of its last hour. Absent for a release without calls. */
  range?: TimeRange;
}

export type Pair = [release: ReadRelease, baseline: ReadRelease | undefined];

/** How long a call may take to arrive. Until then, only a later call shows that a conversation has paused. */
const DELIVERY_MS = 10 * MINUTE_MS;
/** After this long, a release's conversations are as long as they will get. */
const YOUNG_MS = DAY_MS;

/** `isMeasured` chooses the conversations whose lengths are read. */
async function readSide(
  db: Executor,
  key: ReleaseKey,
  ofService: Service,
  isMeasured: (profile: Profile) => boolean,
): Promise<Side> {
  const side = new Side(db, key, ofService);
  const range = await spanOfSources(db, side.filters);
  if (!range) return side;
  side.range = range;
  side.lengths = await analyticRows<Length>(
    db,
    sql`select turns, longest_pause_ms as "longestPauseMs" from conversations
      where began_at >= ${toIso(range.from)} and began_at < ${toIso(range.to)} and ${ofProfiles(side.counted().filter(({ profile }) => isMeasured(profile)))}
      order by began_at, id limit ${RELEASE_LIMITS.measuredConversations}`,
  );
  return side;
}

/** The time up to which the service's calls can be taken to have arrived. */
async function readClock(db: Executor, sides: readonly Side[]): Promise<number> {
  const now = Date.now();
  const [latest] = await analyticRows<{ time: number }>(
    db,
    sql`select ${epochMs("last_at")} as time from conversations
      where last_at > ${toIso(now - DELIVERY_MS)} and ${ofProfiles(sides.flatMap(({ all }) => all))} order by last_at desc limit 1`,
  );
  return Math.min(now, latest?.time ?? now - DELIVERY_MS);
}

/**
 * The conversations that began first, up to the point where more than a few still run. Taking all that have ended
 * instead would take the short ones, which break least.
 */
async function readEnded(
  side: Side,
  ending: Ending,
  clock: number,
  tolerance: number,
): Promise<Pick<ReleaseFacts, "ended" | "running">> {
  const { db, filters } = side;
  const counted = side.counted();
  const open = counted.filter(({ profile }) => !side.partOf(profile).refused);
  const isRunning = sql`last_at >= ${toIso(clock - ending.idleMs)} and turns < ${ending.turns}::bigint and ${ofProfiles(open)}`;
  let stragglers = await countRows(db, isRunning);
  const running = sumOf(stragglers);
  const allowed = Math.floor(((sumOf(counted) - running) * tolerance) / 10);
  let earliest = counted;
  if (running > allowed) {
    const [cut] = await analyticRows<{ time: number }>(
      db,
      sql`with running as materialized (select began_at from conversations where ${isRunning})
        select ${epochMs("began_at")} as time from running order by began_at offset ${allowed} limit 1`,
    );
    const to = cut?.time ?? END_OF_TIME;
    earliest = side.counted(await countBegun(db, { from: 0, to, filters }));
    stragglers = await countRows(db, sql`${isRunning} and began_at < ${toIso(to)}`);
  }
  const { conversations, affected, refused } = side.outcomesOf(earliest);
  const failing = (count: number): number => Math.min(count, conversations);
  const unaffected = sumOf(stragglers, (profile) => !side.isAffected(profile));
  return {
    running,
    ended: { conversations, affected: failing(affected + unaffected), refused: failing(refused + sumOf(stragglers)) },
  };
}

type Coverage = Pick<ReleaseFacts, "calls" | "reporting_calls" | "outlined_calls">;

/** It takes the calls without a conversation too, or losing the label along with the report would go unseen. */
async function readCoverage(side: Side): Promise<Coverage> {
  const sources = side
    .counted()
    .flatMap(({ profile }) => profile.sources.filter((source) => isMatch(source, side.filters)));
  const model = [...new Set(sources.map((source) => source.model))];
  const sums = ["calls", "reporting_calls", "outlined_calls"].map(
    (name) => `coalesce(sum(${name}), 0)::float8 as ${name}`,
  );
  const [coverage] = await analyticRows<Coverage>(
    side.db,
    sql`select ${sql.raw(sums.join())} from daily_sources join sources on id = source_id where ${hasLabels({ ...side.filters, model })}`,
  );
  return coverage as Coverage;
}

async function factsOf(side: Side, ending: Ending, clock: number, tolerance: number): Promise<ReadRelease> {
  const counted = side.counted();
  const hits = counted.flatMap(({ profile, conversations }) =>
    side.causesOf(profile).map((cause) => ({ cause, conversations })),
  );
  const causes = [...grouped(hits, ({ cause }) => JSON.stringify(cause))]
    .map(([cause, alike]) => ({
      ...JSON.parse(cause),
      conversations: alike.reduce((sum, hit) => sum + hit.conversations, 0),
    }))
    .sort((a, b) => b.conversations - a.conversations || `${a.cause} ${a.path}`.localeCompare(`${b.cause} ${b.path}`));
  return {
    name: side.key.release,
    range: side.range,
    ...side.outcomesOf(counted),
    ...(await readEnded(side, ending, clock, tolerance)),
    ...(await readCoverage(side)),
    stripping: sumOf(counted, (profile) => side.partOf(profile).stripping),
    thinking: sumOf(counted, (profile) => side.partOf(profile).thought),
    spanning: sumOf(side.spanning()),
    causes,
  };
}

/** Counts the conversations that were begun on a release and on its baseline, and what befell them there. */
export async function readReleases(
  db: Executor,
  key: ReleaseKey,
  baseline: string | undefined,
  tolerance: number,
): Promise<Pair> {
  const ofService = await readService(db, key);
  // One that went on to a later release says nothing of how long they are on the baseline.
  const stayed = ({ releases }: Profile): boolean =>
    releases.filter(({ service }) => service === key.service).length === 1;
  const [own, other] = await Promise.all([
    readSide(db, key, ofService, () => true),
    baseline === undefined ? undefined : readSide(db, { ...key, release: baseline }, ofService, stayed),
  ]);
  const ending = endingOf(other?.lengths ?? [], own.lengths);
  const clock = await readClock(db, other ? [own, other] : [own]);
  const [release, before] = await Promise.all([
    factsOf(own, ending, clock, tolerance),
    other && factsOf(other, ending, clock, tolerance),
  ]);
  const isYoung = own.range && own.range.to - own.range.from < YOUNG_MS;
  return [
    { ...release, unreachedLength: isYoung && other ? unreachedLength(other.lengths, own.lengths) : undefined },
    before,
  ];
}
