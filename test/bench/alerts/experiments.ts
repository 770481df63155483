import { replay } from "@/alerts/rules/backtest";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { ruleSchema } from "@/domain/alerts/rule";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/domain/time";
import { seeded } from "../../support/random";
import { withTraffic } from "./postgres";
import { ratioRuleFirings } from "./ratio-rule";
import { conversations, type Traffic } from "./traffic";

export const START = Date.UTC(2026, 0, 5);
const HISTORY_MS = 3 * DAY_MS;
const MONTH = { from: START, to: START + 30 * DAY_MS };
export const SPIKE = ruleSchema.parse({ kind: "spike" });

/** Firings in months of steady traffic, where every one is false. */
export async function falseFirings(perMinute: number, months: number, linked: boolean, seed: number) {
  const found = { days: 30 * months, spike: 0, ratio: 0 };
  for (let month = 0; month < months; month++) {
    const all = [
      ...conversations({ seed: 1_000_003 * month + 1 + seed, perMinute, from: START - HISTORY_MS, to: MONTH.to }),
    ];
    await withTraffic(all, linked, async (source) => {
      found.spike += (await replay(SPIKE, source, MONTH)).length;
      found.ratio += (await ratioRuleFirings(source, MONTH)).length;
    });
  }
  return found;
}

export interface Rise {
  perMinute: number;
  share: number;
  /** Whether conversations that were already running are spared. */
  newOnly?: boolean;
  linked?: boolean;
}

/** Minutes from a rise, at a random time of day, to each rule's first firing. Infinity if not within four hours. */
export async function detectionMinutes(
  { perMinute, share, newOnly = false, linked = true }: Rise,
  trials: number,
  seed: number,
) {
  const random = seeded(7 + seed);
  const minutes = { spike: [] as number[], ratio: [] as number[] };
  for (let trial = 0; trial < trials; trial++) {
    const rise = START + random.below(24 * 60) * MINUTE_MS;
    const range = { from: rise, to: rise + 4 * HOUR_MS };
    const breaking: Traffic["breaking"] = (began, weakCall) => ((newOnly ? began : weakCall) >= rise ? share : 0.02);
    const all = [
      ...conversations({ seed: random.below(2 ** 32), perMinute, breaking, from: START - 2 * DAY_MS, to: range.to }),
    ];
    const [[spike], [ratio = Number.POSITIVE_INFINITY]] = await withTraffic(all, linked, (source) =>
      Promise.all([replay(SPIKE, source, range), ratioRuleFirings(source, range)]),
    );
    minutes.spike.push(((spike ? Date.parse(spike.time) : Number.POSITIVE_INFINITY) - rise) / MINUTE_MS);
    minutes.ratio.push((ratio - rise) / MINUTE_MS);
  }
  return minutes;
}

const FAULTS = [
  "prefix_dropped_calls",
  "prefix_rejected_calls",
  "prefix_allowed_calls",
  "signature_error_calls",
] as const;

function zipf(count: number): (draw: number) => number {
  let total = 0;
  const cumulative = Array.from({ length: count }, (_, rank) => (total += 1 / (rank + 1)));
  return (draw) => cumulative.findIndex((sum) => sum > draw * total);
}

/** The default rules on 10 services and 2,000 accounts, with 2% of conversations meeting each of four faults. */
export async function installationFirings(days: number, seed: number) {
  const [account, service, model] = [zipf(2000), zipf(10), zipf(3)];
  const labels: Traffic["labels"] = (draw) => ({
    group: {
      environment: "production",
      account: `a${account(draw())}`,
      service: `s${service(draw())}`,
      model: `m${model(draw())}`,
    },
    fault: FAULTS[Math.floor(draw() * FAULTS.length)] ?? FAULTS[0],
  });
  const firings = { page: 0, ticket: 0 };
  const traffic = { seed: 2 + seed, perMinute: 20, labels, breaking: () => 0.02 * FAULTS.length };
  const all = [...conversations({ ...traffic, from: START - HISTORY_MS, to: START + days * DAY_MS })];
  await withTraffic(all, true, async (source) => {
    for (const rule of DEFAULT_RULES.filter(({ kind }) => kind !== "cause")) {
      // A day at a time, to stay within a backtest's limit on groups and minutes.
      for (let from = START; from < START + days * DAY_MS; from += DAY_MS) {
        firings[rule.severity] += (await replay(rule, source, { from, to: from + DAY_MS })).length;
      }
    }
  });
  return firings;
}
