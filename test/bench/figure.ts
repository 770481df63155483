/** One row of the benchmark: a ratio to a baseline from the same run, unless `unit` says otherwise. */
export interface Figure {
  what: string;
  samples: number[];
  unit?: string;
  target?: { atLeast: number } | { atMost: number };
  /** The absolute numbers behind the ratio. */
  detail: string;
}

/** `quick` only shows that the benchmark runs and that its answers are right; its figures mean little. */
export interface Size {
  quick: boolean;
  rounds: number;
  /** For what takes half a minute each time. */
  longRounds: number;
}

export function median(samples: number[]) {
  const sorted = samples.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export function round(value: number) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat<T>(times: number, measure: (round: number) => Promise<T>) {
  const results: T[] = [];
  for (let index = 0; index < times; index++) results.push(await measure(index));
  return results;
}

export function ratios(tops: number[], bottoms: number[]) {
  return tops.map((top, index) => top / (bottoms[index] ?? Number.NaN));
}

function verdict({ samples, target }: Figure) {
  if (!target) return "|";
  const value = median(samples);
  const met = "atLeast" in target ? value >= target.atLeast : value <= target.atMost;
  return `${"atLeast" in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`} | ${met ? "yes" : "**no**"}`;
}

export const TABLE_HEAD = "| What | Median (range) | Target | Met | Behind it |\n|---|---|---|---|---|";

export function tableRow(figure: Figure) {
  const { what, samples, unit = "×", detail } = figure;
  const spread = samples.length > 1 ? ` (${round(Math.min(...samples))}–${round(Math.max(...samples))})` : "";
  return `| ${what} | ${round(median(samples))}${unit}${spread} | ${verdict(figure)} | ${detail} |`;
}
