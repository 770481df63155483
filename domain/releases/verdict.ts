import type { ReleaseComparison } from "./comparison";
import { conversationsNeeded, type ReleaseVerdict, type Share, shareOf, testShares } from "./sequential-test";

/** Conversations, those of them with a fault, and those whose fault was a 400. */
export interface Outcomes extends Share {
  refused: number;
}

/** What is known of the conversations that were begun on one release. */
export interface ReleaseFacts extends Outcomes {
  name: string;
  /** The earliest of them, nearly all of which have ended. Those that have not are counted as if they will fail. */
  ended: Outcomes;
  /** Those that have had no fault so far, and may still have one. */
  running: number;
  /** A length that the baseline's conversations often reach, and these have not yet. */
  unreachedLength?: number;
  /** Conversations that sent back none of their thinking, intended or not. */
  stripping: number;
  /** Conversations in which the model thought. */
  thinking: number;
  /** Its calls on the models of those conversations. */
  calls: number;
  reporting_calls: number;
  outlined_calls: number;
}

/** A share of calls that falls by more than this is lost coverage, and not chance. */
const COVERAGE_LOSS = 0.1;

/** So many conversations that a baseline's share is as good as known. */
const AMPLE_BASELINE = 100_000;

function percent(part: number, whole: number): string {
  return `${Number(((100 * part) / whole).toPrecision(3))}%`;
}

/** Why a low share of affected conversations would prove nothing. */
function blindSpot(release: ReleaseFacts, baseline: ReleaseFacts | undefined, tolerance: number): string | undefined {
  if (release.conversations === 0) {
    return release.calls > 0 && release.outlined_calls === 0
      ? "Calls with neither an outline nor a conversation label cannot be grouped into conversations."
      : undefined;
  }
  if (release.stripping / release.conversations >= tolerance) {
    return `${release.stripping} of ${release.conversations} conversations send back none of their thinking, so nothing in them can be checked.`;
  }
  if (baseline?.conversations) {
    for (const [counter, what] of [
      ["reporting_calls", "the API reported on"],
      ["outlined_calls", "an outline came with"],
    ] as const) {
      if (release[counter] / release.calls < baseline[counter] / baseline.calls - COVERAGE_LOSS) {
        const [now, before] = [release, baseline].map((side) => percent(side[counter], side.calls));
        return `Coverage fell: ${what} ${now} of calls, against ${before} on ${baseline.name}.`;
      }
    }
    if (release.thinking / release.conversations < baseline.thinking / baseline.conversations / 2) {
      const [now, before] = [release, baseline].map((side) => percent(side.thinking, side.conversations));
      return `The model thought in ${now} of conversations, against ${before} on ${baseline.name}.`;
    }
  }
  if (release.unreachedLength) {
    return `Too few of its conversations have yet run to ${release.unreachedLength} calls, as those on ${baseline?.name} do.`;
  }
  if (Math.max(release.reporting_calls, release.outlined_calls) * 2 <= release.calls) {
    return "Too few calls have the API's report or an outline, so a fault would not show.";
  }
  return undefined;
}

const shareText = (part: number, whole: number): string => `${part} of ${whole} (${percent(part, whole)})`;

function describeShares(release: ReleaseFacts, baseline: ReleaseFacts | undefined): string {
  if (release.conversations === 0) return `No conversation begun on ${release.name} has gone past one call.`;
  const { affected, refused, conversations } = release;
  const own = `${affected} of ${conversations} conversations affected (${percent(affected, conversations)})`;
  const got400 = `${shareText(refused, conversations)} got a 400`;
  if (!baseline?.conversations) {
    const why = baseline
      ? `${baseline.name} has no conversations to compare`
      : "As the first release, it is judged against zero";
    return [own, ...(refused > 0 ? [got400] : []), `${why}.`].join(". ");
  }
  const shares = `${own}, against ${shareText(baseline.affected, baseline.conversations)} on ${baseline.name}.`;
  if (refused + baseline.refused === 0) return shares;
  return `${shares} ${got400}, against ${shareText(baseline.refused, baseline.conversations)}.`;
}

const refusalsOf = ({ conversations, refused }: Outcomes): Share => ({ conversations, affected: refused });

/** A 400 is worse than lost thinking, so the share with a 400 is tested too. */
function testBoth(release: Outcomes, baseline: Outcomes | undefined, tolerance: number): ReleaseVerdict[] {
  return [
    testShares(release, baseline, tolerance),
    testShares(refusalsOf(release), baseline && refusalsOf(baseline), tolerance),
  ];
}

/** Each verdict must hold however the running conversations end: for `worse` the baseline's, and else the release's. */
export function verdictOf(
  release: Outcomes & Pick<ReleaseFacts, "ended">,
  baseline: (Outcomes & Pick<ReleaseFacts, "ended">) | undefined,
  tolerance: number,
): ReleaseVerdict {
  if (testBoth(release, baseline?.ended, tolerance).includes("worse")) return "worse";
  const [ofAffected, ofRefused] = testBoth(release.ended, baseline, tolerance);
  const hasMore400s = shareOf(refusalsOf(release)) > shareOf(baseline && refusalsOf(baseline));
  return ofAffected === "no_worse" && (ofRefused === "no_worse" || !hasMore400s) ? "no_worse" : "undecided";
}

/** Why more traffic on the release would not decide it. */
function describeDeadlock(release: ReleaseFacts, baseline: ReleaseFacts | undefined, tolerance: number): string {
  const ample = { conversations: AMPLE_BASELINE, affected: AMPLE_BASELINE * shareOf(baseline) };
  return baseline && conversationsNeeded(release, ample, tolerance) !== null
    ? `More traffic would not decide it, because ${baseline.name} has too few conversations. Name another baseline.`
    : "More traffic would not decide it, because the rise is too close to the tolerance. Choose another tolerance.";
}

/** How many more would settle the shares that are open, if they hold. */
function moreNeeded(release: ReleaseFacts, baseline: ReleaseFacts | undefined, tolerance: number): number | null {
  const [ofAffected, ofRefused] = testBoth(release, baseline, tolerance);
  if (ofAffected !== "no_worse" || ofRefused === "no_worse") return conversationsNeeded(release, baseline, tolerance);
  return conversationsNeeded(refusalsOf(release), baseline && refusalsOf(baseline), tolerance);
}

export function judgeRelease(
  release: ReleaseFacts,
  baseline: ReleaseFacts | undefined,
  tolerance: number,
): Pick<ReleaseComparison, "verdict" | "reason" | "more_conversations"> {
  const verdict = verdictOf(release, baseline, tolerance);
  const shares = describeShares(release, baseline);
  const undecided = (advice: string, more: number | null = null): ReturnType<typeof judgeRelease> => ({
    verdict: "undecided",
    reason: `${shares} ${advice}`,
    more_conversations: more,
  });
  const blind = verdict === "worse" ? undefined : blindSpot(release, baseline, tolerance);
  if (blind) return undecided(`It cannot pass. ${blind}`);
  if (verdict !== "undecided") return { verdict, reason: shares, more_conversations: null };

  const ifEnded = verdictOf({ ...release, ended: release }, baseline && { ...baseline, ended: baseline }, tolerance);
  if (ifEnded !== "undecided") {
    const { running, name } = ifEnded === "worse" && baseline ? baseline : release;
    return undecided(`${running} on ${name} ${running === 1 ? "is" : "are"} still running, and could yet break.`);
  }
  const more = moreNeeded(release, baseline, tolerance);
  if (more === null) return undecided(describeDeadlock(release, baseline, tolerance));
  return undecided(
    `About ${more.toLocaleString("en-US")} more ${more === 1 ? "conversation" : "conversations"} should decide it.`,
    more,
  );
}
