import { z } from "zod";
import {
  commaList,
  limitParam,
  QUERY_LIMITS,
  type QueryScope,
  scopeParams,
  timeParam,
  toScope,
} from "../metrics/query";
import { storableText } from "../text";
import { INTERVAL_MS, INTERVALS, type Interval } from "../time";
import { CAUSES, CAUSES_WITH_PLACE } from "./causes";
import { CAUSE_LIMITS } from "./report";
import { CAUSE_MARKS, CAUSE_STATUSES, type CauseKey, type CauseMark, type CauseStatus } from "./status";

export interface CausesQuery extends QueryScope {
  limit?: number;
  status?: CauseStatus[];
}

export const causesQuerySchema = z
  .strictObject({ ...scopeParams, status: commaList(CAUSE_STATUSES).optional(), limit: limitParam(QUERY_LIMITS.rows) })
  .transform(({ limit, status, ...params }, context): CausesQuery => ({ ...toScope(params, context), limit, status }));

export interface CauseQuery extends QueryScope {
  key: CauseKey;
  interval: Interval;
}

const label = z.string().transform(storableText);
const keyParams = {
  environment: label,
  service: label,
  cause: z.enum(CAUSES),
  path: label.nullish().describe("The row's `path`, for a cause in `system` or `tools`"),
};

function toKey({ environment, service, cause, path }: z.output<z.ZodObject<typeof keyParams>>): CauseKey {
  return { environment, service, cause, path: (CAUSES_WITH_PLACE.includes(cause) && path) || null };
}

export const causeQuerySchema = z
  .strictObject({ ...scopeParams, ...keyParams, interval: z.enum(INTERVALS).default("day") })
  .transform((params, context): CauseQuery => {
    const { from, to, interval, environment, service } = params;
    if ((to - from) / INTERVAL_MS[interval] > CAUSE_LIMITS.buckets) {
      const message = `makes more than the limit of ${CAUSE_LIMITS.buckets} buckets; shorten the range`;
      context.addIssue({ code: "custom", path: ["interval"], message });
    }
    const scope = toScope({ ...params, environment: [environment], service: [service] }, context);
    return { ...scope, key: toKey(params), interval };
  });

export const causeStatusSchema = z
  .strictObject({
    ...keyParams,
    status: z
      .enum([...CAUSE_MARKS, "open", "not_intended"])
      .describe("`open` forgets every mark. `not_intended` goes back to the status before `intended`"),
    release: label
      .pipe(z.string().trim().min(1).max(200))
      .optional()
      .describe("The release with the fix, or the one rolled back to. It need not have made a call yet"),
    since: timeParam.optional().describe("When the fix went out. The default is a new release's first call, or now"),
  })
  .transform(({ status, release, since, ...key }): StatusChange => ({ key: toKey(key), status, release, since }));

export interface StatusChange {
  key: CauseKey;
  status: CauseMark | "open" | "not_intended";
  release?: string;
  since?: number;
}
