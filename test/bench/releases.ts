/** `npm run bench:releases -- [SEED]`. docs/releases.md gives the method. */
import { type Canary, shareGiven } from "../domain/releases/polling";

const RUNS = 1000;
const seed = Number(process.argv[2] ?? 1);

const BASELINES = {
  "200 before": { baseline: 200 },
  "1,000 before": { baseline: 1000 },
  "Side by side, 9 to 1": { baseline: 0, baselineGrowth: 9 },
};
const ROWS: Record<string, Omit<Canary, "baseline">> = {
  "Equal at 2%: ever `worse` in 2,000": { before: 0.02, after: 0.02, conversations: 2000, verdict: "worse" },
  "Equal at 30%: ever `worse` in 2,000": { before: 0.3, after: 0.3, conversations: 2000, verdict: "worse" },
  "2% to 20%: `worse` within 100": { before: 0.02, after: 0.2, conversations: 100, verdict: "worse", stops: true },
  "Equal at 2%: `no_worse` within 500": {
    before: 0.02,
    after: 0.02,
    conversations: 500,
    verdict: "no_worse",
    stops: true,
  },
  "2% to 7%: ever `no_worse` in 2,000": { before: 0.02, after: 0.07, conversations: 2000, verdict: "no_worse" },
};

console.log(`| Of ${RUNS} canaries | ${Object.keys(BASELINES).join(" | ")} |\n|---|---|---|---|`);
for (const [name, canary] of Object.entries(ROWS)) {
  const shares = Object.values(BASELINES).map((baseline) => shareGiven({ ...canary, ...baseline }, RUNS, seed));
  console.log(`| ${name} | ${shares.map((share) => `${(100 * share).toFixed(1)}%`).join(" | ")} |`);
}
