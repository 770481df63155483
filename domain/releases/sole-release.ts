import type { MetricsRow } from "../metrics/query";

type Served = Pick<MetricsRow, "time" | "release" | "calls" | "failed_calls">;

/** Other releases have stopped once they have missed this many of the attempts that their share would give them. */
const MISSED = 5;

const attemptsIn = (rows: readonly Served[]): number =>
  rows.reduce((sum, { calls, failed_calls }) => sum + calls + failed_calls, 0);

/** The release that has taken over all of a service's calls, if one has. `rows` are by minute and release, oldest first. */
export function soleRelease(rows: readonly Served[]): string | undefined {
  const release = rows.at(-1)?.release;
  const others = rows.filter((row) => row.release !== release);
  if (others.length === 0) return release;
  const [first = "", last = ""] = [others[0]?.time, others.at(-1)?.time];
  const share = attemptsIn(others) / attemptsIn(rows.filter(({ time = "" }) => time >= first && time <= last));
  return attemptsIn(rows.filter(({ time = "" }) => time > last)) * share >= MISSED ? release : undefined;
}
