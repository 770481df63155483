import { replay } from "@/alerts/rules/backtest";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { type RuleDefinition, ruleSchema } from "@/domain/alerts/rule";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/domain/time";
import { seeded } from "../../support/random";
import { SPIKE, START } from "./experiments";
import { withTraffic } from "./postgres";
import { type Conversation, conversations, type Traffic } from "./traffic";

export const BY_SERVICE = ruleSchema.parse({ kind: "spike", group_by: ["service"] });
const BY_RELEASE = ruleSchema.parse({ kind: "spike", group_by: ["release"] });
const ROLLOUT_MS = 20 * MINUTE_MS;

/** A random time of day, and traffic around it. Each part of the traffic has a seed of its own. */
export function scene(seed: number) {
  const random = seeded(seed);
  const start = START + random.below(24 * 60) * MINUTE_MS;
  const traffic = (fields: Partial<Traffic>, labels: object = {}): Conversation[] => [
    ...conversations({
      seed: random.below(2 ** 32),
      perMinute: 2,
      from: start - 2 * DAY_MS,
      to: start + 2 * HOUR_MS,
      labels: () => ({
        group: { environment: "production", service: "agent", ...labels },
        fault: "prefix_dropped_calls",
      }),
      ...fields,
    }),
  ];
  const firings = (rule: RuleDefinition, all: Conversation[], hours: number, linked = true) =>
    withTraffic(all, linked, (source) => replay(rule, source, { from: start, to: start + hours * HOUR_MS }));
  async function minutesToFire(rule: RuleDefinition, all: Conversation[]) {
    const [first] = await firings(rule, all, 2);
    return first ? (Date.parse(first.time) - start) / MINUTE_MS : Number.POSITIVE_INFINITY;
  }
  return { random, start, traffic, firings, minutesToFire };
}

/** A new service on which half of the conversations break, alone in its environment or beside a healthy one. */
export function launchMinutes(seed: number, { beside }: { beside: boolean }) {
  const { start, traffic, minutesToFire } = scene(seed);
  const launch = traffic({ from: start, breaking: () => 0.5 }, { service: "launch" });
  return minutesToFire(BY_SERVICE, beside ? [...traffic({}), ...launch] : launch);
}

/** A release that breaks 90% of conversations, and reaches the instances one after another. */
export function rollingDeployMinutes(seed: number) {
  const { start, traffic, minutesToFire } = scene(seed);
  const breaking = (_: number, time: number) => 0.02 + 0.88 * Math.min(Math.max((time - start) / ROLLOUT_MS, 0), 1);
  return minutesToFire(SPIKE, traffic({ breaking }));
}

/** The default standing tickets in one day of a service whose share of broken conversations never changes. */
export async function standingTickets(seed: number, share: number) {
  const { start, traffic, firings } = scene(seed);
  const rule = DEFAULT_RULES.find((rule) => rule.kind === "threshold" && rule.standing) as RuleDefinition;
  return (await firings(rule, traffic({ breaking: () => share, to: start + DAY_MS }), 24)).length;
}

/** More conversations on top of the usual ones, with the usual 2% breaking. */
function extra(perMinute: number, meanCalls: number, minutes: number) {
  return async (seed: number) => {
    const { start, traffic, firings } = scene(seed);
    const end = start + minutes * MINUTE_MS;
    const all = [...traffic({ to: end + HOUR_MS }), ...traffic({ perMinute, meanCalls, from: start, to: end })];
    return (await firings(SPIKE, all, minutes / 60 + 1)).length;
  };
}

function firstHoursUnlinked(perMinute: number) {
  return async (seed: number) => {
    const { start, traffic, firings } = scene(seed);
    return (await firings(SPIKE, traffic({ perMinute, from: start }), 2, false)).length;
  };
}

/** A sound release takes over the new conversations, and is rolled back after an hour. */
async function healthyDeploy(seed: number) {
  const { random, start, traffic, firings } = scene(seed);
  const all = traffic({ perMinute: 5 }).map((conversation) => {
    const since = (conversation.times[0] ?? 0) - start;
    const isNew = since < HOUR_MS && random.chance(since / ROLLOUT_MS);
    return { ...conversation, group: { ...conversation.group, release: isNew ? "2.0" : "1.0" } };
  });
  return (await firings(BY_RELEASE, all, 2)).length;
}

/** Traffic on which every firing is false. `allowed` is the share of runs that may have one. */
export const QUIET_SHAPES = [
  { shape: "A rush of short conversations, 100 a minute for 30 minutes", runs: 40, firings: extra(100, 2.5, 30) },
  { shape: "A rush of short conversations, 20 a minute for 6 hours", runs: 40, firings: extra(20, 2.5, 360) },
  { shape: "A burst of usual conversations, 100 a minute for 10 minutes", runs: 40, firings: extra(100, 15, 10) },
  { shape: "A sound rolling deploy and its rollback, by release", runs: 40, firings: healthyDeploy },
  ...[0.2, 2, 20].map((perMinute) => ({
    shape: `The first two hours with no conversations known, ${perMinute} a minute`,
    runs: 180,
    allowed: 1 / 60,
    firings: firstHoursUnlinked(perMinute),
  })),
] as { shape: string; runs: number; allowed?: number; firings: (seed: number) => Promise<number> }[];
