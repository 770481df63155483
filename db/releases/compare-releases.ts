import { allows, type Limit, NO_LABEL } from "@/domain/access/limit";
import { defaultEnvironment, isProduction } from "@/domain/environments";
import { ApiError } from "@/domain/errors";
import { causeLink, releasesLink } from "@/domain/page-links";
import type { ComparisonQuery, ReleaseCause, ReleaseComparison, ReleaseKey } from "@/domain/releases/comparison";
import { judgeRelease } from "@/domain/releases/verdict";
import type { Executor } from "../client";
import { defaultBaseline } from "./baseline";
import { environmentsOf, newestServices } from "./list-releases";
import { type Pair, type ReadRelease, readReleases } from "./read-release";

const NAMED_SERVICES = 5;

/** A service outside the limit is judged as one that has made no call. */
const serviceToRead = (service: string, within?: Limit): string =>
  allows(within?.services, service) ? service : NO_LABEL;

async function readPair(
  db: Executor,
  key: ReleaseKey,
  { baseline: named, tolerance }: Pick<ComparisonQuery, "baseline" | "tolerance">,
  within?: Limit,
): Promise<Pair> {
  const read = { ...key, service: serviceToRead(key.service, within) };
  const pair = await readReleases(db, read, named ?? (await defaultBaseline(db, read)), tolerance);
  if (named && !pair[1]?.range) {
    throw new ApiError(
      404,
      "not_found",
      `baseline: ${key.service} has made no call as ${named} in ${key.environment}.`,
    );
  }
  return pair;
}

function sideOf(side: ReadRelease | undefined): ReleaseComparison["release"] {
  const { name = null, conversations = 0, affected = 0, refused = 0, running = 0, spanning = 0 } = side ?? {};
  return { name, conversations, affected, refused, running, spanning };
}

async function describeUnknownService(db: Executor, service: string, within?: Limit): Promise<string> {
  const known = await newestServices(db, NAMED_SERVICES, within);
  const hint = known.length > 0 ? ` Services with calls include ${known.join(", ")}.` : "";
  return `No call of a service named ${service} has arrived.${hint}`;
}

/** A canary that has not begun and a mistyped name look alike, so this says what has arrived instead. */
function describeUnknownRelease({ release, environment }: ReleaseKey, elsewhere: string[], serving?: string): string {
  return [
    `No call of ${release} has arrived in ${environment}.`,
    ...(elsewhere.length > 0 ? [`It has calls in ${elsewhere.join(", ")}.`] : []),
    ...(serving ? [`The release now serving in ${environment} is ${serving}.`] : []),
  ].join(" ");
}

const WORST_FIRST = ["worse", "undecided", "no_worse"];

/**
 * Every production environment that the release has reached, the likeliest first. Where there is none, it is still one
 * of production's: a pass in staging must never be taken for a pass there.
 */
function environmentsToJudge(environments: readonly { environment: string; has_release: boolean }[]): string[] {
  const production = environments.filter(({ environment }) => isProduction(environment));
  const reached = production.filter(({ has_release }) => has_release).map(({ environment }) => environment);
  const first = defaultEnvironment(reached.length > 0 ? reached : production.map(({ environment }) => environment));
  return [...new Set([first ?? "production", ...reached])];
}

/** Judges a release against its baseline. `origin` is this server's address, for links. */
export async function compareReleases(
  db: Executor,
  query: ComparisonQuery,
  origin: string,
  within?: Limit,
): Promise<ReleaseComparison> {
  const { service, tolerance } = query;
  const environments = await environmentsOf(db, serviceToRead(service, within), query.release);
  const all: { key: ReleaseKey; pair: Pair; judged: ReturnType<typeof judgeRelease> }[] = [];
  for (const environment of query.environment ? [query.environment] : environmentsToJudge(environments)) {
    const key = { environment, service, release: query.release };
    const pair = await readPair(db, key, query, within);
    all.push({ key, pair, judged: judgeRelease(...pair, tolerance) });
  }
  const rank = ({ judged }: (typeof all)[number]): number => WORST_FIRST.indexOf(judged.verdict);
  const { key, pair, judged } = all.reduce((worst, each) => (rank(each) < rank(worst) ? each : worst));
  const [{ environment }, [release, baseline]] = [key, pair];

  const others = environments
    .filter((each) => each.has_release && each.environment !== environment)
    .map((each) => each.environment);
  const worseIn: string[] = [];
  for (const other of isProduction(environment) ? others.filter((name) => !isProduction(name)) : []) {
    const elsewhere = await readPair(db, { ...key, environment: other }, { tolerance });
    if (judgeRelease(...elsewhere, tolerance).verdict === "worse") worseIn.push(other);
  }

  const causesOf = (side: ReadRelease | undefined): ReleaseCause[] =>
    (side?.causes ?? []).map((found) => {
      const cause = { environment, service, ...found };
      return { ...cause, url: origin + causeLink(cause, side?.range) };
    });
  const lacks = (side: ReadRelease | undefined, { cause, path }: ReleaseCause): boolean =>
    !side?.causes.some((other) => other.cause === cause && other.path === path);

  if (environments.length === 0) judged.reason = await describeUnknownService(db, service, within);
  else if (!release.range) judged.reason = describeUnknownRelease(key, others, await defaultBaseline(db, key));
  return {
    ...judged,
    environment,
    environments: all.map((each) => ({ environment: each.key.environment, verdict: each.judged.verdict })),
    service,
    tolerance,
    release: sideOf(release),
    baseline: sideOf(baseline),
    causes: causesOf(release).map((cause) => ({ ...cause, new: lacks(baseline, cause) })),
    vanished_causes: release.conversations > 0 ? causesOf(baseline).filter((cause) => lacks(release, cause)) : [],
    worse_in: worseIn,
    url: origin + releasesLink(key),
  };
}
