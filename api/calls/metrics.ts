import { z } from "zod";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { fields, labelFields } from "@/domain/calls/record-schema";
import { METRICS } from "@/domain/metrics/definitions";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { type MetricsResult, type MetricsRow, metricsQuerySchema } from "@/domain/metrics/query";
import { operation } from "../core/operation";

const time = z.iso.datetime();
const figures = fields(METRICS, (metric) => z.number().nullable().describe(DESCRIPTIONS[metric].meaning));

// The type has every metric, as an answer does unless the query's `metrics` leaves some out.
const row = z
  .object({ ...labelFields, time, ...figures })
  .partial()
  .describe(
    "The labels in `group_by`, `time` with an `interval`, and each metric. Null means unknown, not zero.",
  ) as z.ZodType<MetricsRow>;

const result: z.ZodType<MetricsResult> = z.object({
  from: time,
  to: time,
  rows: z.array(row),
  truncated: z.boolean(),
  calls_kept_since: time.describe("Before this, only whole days are known"),
});

export const getMetrics = operation({
  route: "GET /api/v1/metrics",
  scope: "read",
  underLimit: "query",
  summary: "Count calls, by label and time",
  description: "`from` is inclusive and `to` exclusive. Buckets are UTC, and empty ones are left out.",
  query: metricsQuerySchema,
  result,
  handle: ({ db, query }) => queryMetrics(db, query),
});
