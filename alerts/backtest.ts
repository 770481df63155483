import { TooManyBucketsError } from "@/db/alerts/buckets";
import { seriesSource } from "@/db/alerts/series-source";
import type { Executor } from "@/db/client";
import type { Firing } from "@/metrics/alert";
import type { RuleDefinition } from "@/metrics/alert-rule";
import type { TimeRange } from "@/metrics/time";
import { AlertError } from "./alert-error";
import { replay } from "./replay";

export async function backtest(
  db: Executor,
  rule: RuleDefinition,
  { from, to }: TimeRange,
  now = Date.now(),
): Promise<Firing[]> {
  // The future has no calls, which a silence rule would take for an outage.
  if (from >= now) return [];
  try {
    return await replay(rule, seriesSource(db), { from, to: Math.min(to, now) });
  } catch (error) {
    throw error instanceof TooManyBucketsError ? new AlertError(422, "too_large", error.message) : error;
  }
}
