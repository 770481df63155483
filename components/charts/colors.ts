export const COLORS = {
  prefix: "var(--color-prefix)",
  rejected: "var(--color-rejected)",
  dropped: "var(--color-dropped)",
  allowed: "var(--color-allowed)",
  model: "var(--color-model)",
  other: "var(--color-other)",
  hidden: "var(--color-hidden)",
  summarised: "var(--color-summarised)",
  coverage: "var(--color-coverage)",
  breaks: "var(--color-breaks)",
  calls: "var(--color-calls)",
} as const;

export const SERIES_COLORS = 6;

/** For series that are labels, such as accounts, and no signal. */
export function seriesColor(index: number): string {
  return `var(--color-series-${(index % SERIES_COLORS) + 1})`;
}
