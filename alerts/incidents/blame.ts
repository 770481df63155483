import type { Executor } from "@/db/client";
import type { Fault } from "@/db/incidents/affected";
import {
  type Counting,
  countingCalls,
  countingConversations,
  type Hits,
  readCrossing,
} from "@/db/incidents/fault-evidence";
import { readShipped } from "@/db/releases/served";
import { type DatedBlame, NO_BLAME } from "@/domain/alerts/incident";
import type { LabelFilters } from "@/domain/alerts/rule";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { isClearlyLower, nameRelease, type Stint } from "@/domain/releases/name-release";
import { DAY_MS, HOUR_MS, type TimeRange, toIso } from "@/domain/time";

const LOOK_BACK_MS = 7 * DAY_MS;
/** A release's first conversations are too short to break, so its last hour before the incident proves nothing. */
const GRACE_MS = HOUR_MS;
/** With fewer conversations before the incident, a release's time then is not told apart from the incident's. */
const EARLIER_STINT = 10;

type Shipped = Pick<Stint, "release" | "shipped" | "servedUntil">;

function stintOf(shipped: Shipped, tested: number, hits: readonly Hits[]): Stint {
  const own = hits.filter(({ release }) => release === shipped.release);
  const affected = own.reduce((sum, each) => sum + each.affected, 0);
  const faults = own[0] && { from: own[0].from, to: (own.at(-1) as Hits).to };
  return { ...shipped, conversations: Math.max(tested, affected), affected, faults };
}

/** A release that has the fault now, and served before the incident, has a stint for each. */
async function readStints(
  counting: Counting,
  releases: readonly Shipped[],
  during: TimeRange,
  hits: Hits[],
): Promise<Stint[]> {
  const before = { from: during.from - LOOK_BACK_MS, to: during.from };
  const [earlierHits, earlier, tested] = [
    await counting.hitsIn(before),
    await counting.testedIn(before),
    await counting.testedIn(during),
  ];
  const stints = releases.flatMap((each) => {
    const [then, now] = [earlier.get(each.release) ?? 0, tested.get(each.release) ?? 0];
    const isSplit = then >= EARLIER_STINT && hits.some(({ release }) => release === each.release);
    if (!isSplit) return stintOf(each, then + now, [...earlierHits, ...hits]);
    return [stintOf(each, then, earlierHits), stintOf({ ...each, shipped: during.from }, now, hits)];
  });
  return stints.filter(({ conversations }) => conversations > 0).sort((a, b) => a.shipped - b.shipped);
}

/** Names the release that brought an incident's fault, and the last good one. `scope` is the incident's. */
export async function findBlame(
  db: Executor,
  fault: Fault,
  scope: QueryScope,
  sender: { environment: string; service: string },
  without: readonly LabelFilters[],
): Promise<DatedBlame> {
  const filters = {
    ...scope.filters,
    environment: [sender.environment],
    service: [sender.service],
    release: undefined,
  };
  const during = { from: scope.from - GRACE_MS, to: scope.to };
  let counting = countingConversations(db, fault, filters, without);
  let hits = await counting.hitsIn(during);
  if (hits.length === 0 && "metrics" in fault) {
    counting = countingCalls(db, fault.metrics, filters, without);
    hits = await counting.hitsIn(during);
  }
  if (hits.length === 0) {
    const deploy = "cause" in fault && fault.cause && (await readCrossing(db, fault.cause, { ...during, filters }));
    if (!deploy) return NO_BLAME;
    return {
      ...NO_BLAME,
      since_release: deploy.after,
      last_good_release: deploy.before,
      faults_since: toIso(deploy.from),
    };
  }

  const releases = (await readShipped(db, [sender])).filter(({ release }) => release !== UNKNOWN_LABEL);
  const stints = await readStints(counting, releases, during, hits);
  const { first, lastGood } = (await nameRelease({ stints, hasAlerted: true, begunIn: counting.testedIn })) ?? {};
  if (!first?.faults) return NO_BLAME;
  const earlier = stints.find(
    (each) => each !== first && each.release === first.release && each.shipped < first.shipped,
  );
  if (lastGood === first.release || (earlier && isClearlyLower(earlier, first)))
    return { ...NO_BLAME, release_ran_well: true };
  if (lastGood === undefined) return NO_BLAME;
  return {
    ...NO_BLAME,
    since_release: first.release,
    last_good_release: lastGood,
    faults_since: toIso(first.faults.from),
  };
}
