import { z } from "zod";
import type { Limit } from "../access/limit";
import { foldModelName } from "../calls/model-name";
import { storableText } from "../text";
import { INTERVAL_MS, INTERVALS, type Interval, parseTime, TIME_FORMATS, type TimeRange } from "../time";
import { METRICS, type Metric, type Metrics } from "./definitions";
import { DIMENSIONS, type Dimension, type Filters, type Group } from "./dimensions";

export const QUERY_LIMITS = {
  defaultRows: 1_000,
  rows: 100_000,
  buckets: 200_000,
  defaultCalls: 50,
  calls: 1_000,
  seconds: 30,
} as const;

export interface QueryScope extends TimeRange {
  filters: Filters;
  /** The reader's limit. The filters already keep to it; this is for what is read beside the calls that pass them. */
  within?: Limit;
}

export interface MetricsQuery extends QueryScope {
  groupBy?: readonly Dimension[];
  interval?: Interval;
  limit?: number;
  /** Only these metrics, which is faster. */
  metrics?: readonly Metric[];
  /** Ranks the rows of a bucket, most first. The default is `calls`. */
  sort?: Metric;
}

export type MetricsRow = Group & Metrics & { time?: string };

export interface MetricsResult {
  from: string;
  to: string;
  rows: MetricsRow[];
  truncated: boolean;
  /** Before this, only whole days are known. */
  calls_kept_since: string;
}

/** A query string as route handlers pass it on: a repeated parameter is an array. */
export type QueryParams = Record<string, string | string[]>;

export function queryParams(search: URLSearchParams): QueryParams {
  return Object.fromEntries(
    [...new Set(search.keys())].map((name) => {
      const values = search.getAll(name);
      return [name, values.length === 1 ? (values[0] as string) : values];
    }),
  );
}

const repeatable = z.union([z.string(), z.array(z.string())]).transform((value) => [value].flat());

export function commaList<const Word extends string>(words: readonly Word[]): z.ZodType<Word[], string | string[]> {
  return repeatable
    .transform((values) => [...new Set(values.flatMap((value) => value.split(",")).map((word) => word.trim()))])
    .transform((list) => list.filter(Boolean))
    .pipe(z.array(z.enum(words)))
    .describe(`A comma-separated list of: ${words.join(", ")}`);
}

/** In a query string, an offset's `+` arrives as a space unless it was escaped. */
const SPACED_OFFSET = /(?<=:\d\d(?:[.,]\d+)?) (?=\d\d(?::?\d\d)?$)/;

export const timeParam = z
  .string({ error: `give one time, as ${TIME_FORMATS}` })
  .transform((text, context) => {
    const time = parseTime(text.replace(SPACED_OFFSET, "+"));
    if (time === undefined) context.addIssue(`expected ${TIME_FORMATS}`);
    return time ?? z.NEVER;
  })
  .describe(TIME_FORMATS);

const labelFilter = repeatable.transform((values) => values.map((value) => storableText(value).trim()));

/** The range and filters that every reading route takes. Spread it into the route's own schema. */
export const scopeParams = {
  from: timeParam,
  to: timeParam,
  account: labelFilter.optional(),
  model: labelFilter.transform((names) => names.map(foldModelName)).optional(),
  service: labelFilter.optional(),
  release: labelFilter.optional(),
  environment: labelFilter.optional(),
  route: labelFilter.optional(),
  conversation: labelFilter.optional(),
};

export function toScope(params: TimeRange & Filters, context: z.RefinementCtx): QueryScope {
  const { from, to, account, model, service, release, environment, route, conversation } = params;
  if (from > to) context.addIssue({ code: "custom", path: ["from"], message: "is after `to`" });
  return { from, to, filters: { account, model, service, release, environment, route, conversation } };
}

export const scopeSchema = z.strictObject(scopeParams).transform(toScope);

export function limitParam(most: number): z.ZodOptional<z.ZodType<number>> {
  return z.coerce.number().int().min(1).max(most, `is past the limit of ${most} rows`).optional();
}

// Strict, because a misspelt filter would otherwise give a plausible, wrong number.
export const metricsQuerySchema = z
  .strictObject({
    ...scopeParams,
    group_by: commaList(DIMENSIONS).optional(),
    interval: z.enum(INTERVALS).optional(),
    limit: limitParam(QUERY_LIMITS.rows),
    metrics: commaList(METRICS).optional(),
    sort: z.enum(METRICS).optional(),
  })
  .transform((params, context): MetricsQuery => {
    const { from, to, group_by: groupBy, interval, limit, metrics, sort } = params;
    if (interval && (to - from) / INTERVAL_MS[interval] > QUERY_LIMITS.buckets) {
      const message = `makes more than the limit of ${QUERY_LIMITS.buckets} buckets; shorten the range`;
      context.addIssue({ code: "custom", path: ["interval"], message });
    }
    return { ...toScope(params, context), groupBy, interval, limit, metrics, sort };
  });
