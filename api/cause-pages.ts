import { causeCost } from "@/db/causes/cause-cost";
import { causeHistories } from "@/db/causes/cause-history";
import { countOrigins } from "@/db/causes/count-origins";
import { getCause } from "@/db/causes/get-cause";
import { listHints } from "@/db/causes/list-hints";
import { setCauseStatus } from "@/db/causes/status";
import { listRemovalHints } from "@/db/diagnosis/removal-hints";
import {
  causeCostSchema,
  causeDetailSchema,
  causeHistorySchema,
  causeQuerySchema,
  causeStatusSchema,
  evidenceSchema,
} from "@/domain/causes/report";
import { causeKeySchema } from "@/domain/causes/status";
import { ApiError } from "@/domain/errors";
import { scopeSchema } from "@/domain/metrics/query";
import { operation } from "./operation";

export const getCauseDetail = operation({
  route: "GET /api/v1/causes/detail",
  scope: "read",
  summary: "Read one cause",
  query: causeQuerySchema,
  result: causeDetailSchema,
  handle: async ({ db, query }) => {
    const detail = await getCause(db, query);
    if (!detail) throw new ApiError(404, "not_found", "This service has no such cause in this environment.");
    return detail;
  },
});

export const getCauseCost = operation({
  route: "GET /api/v1/causes/cost",
  scope: "read",
  summary: "Read what one cause costs",
  query: causeQuerySchema,
  result: causeCostSchema,
  handle: ({ db, query }) => causeCost(db, query),
});

export const getEvidence = operation({
  route: "GET /api/v1/causes/evidence",
  scope: "read",
  summary: "List hints, and count blocks of unknown origin",
  query: scopeSchema,
  result: evidenceSchema,
  handle: async ({ db, query }) => ({
    ...(await countOrigins(db, query)),
    ...(await listHints(db, query)),
    removal_hints: await listRemovalHints(db, query),
  }),
});

export const putCauseStatus = operation({
  route: "PUT /api/v1/causes/status",
  scope: "respond",
  summary: "Set a cause's status",
  body: causeStatusSchema,
  result: causeKeySchema.extend(causeHistorySchema.shape),
  describe: ({ body: { key, status, release } }) => ({
    target: `cause ${key.cause}${key.path ? ` at ${key.path}` : ""} of ${key.service} in ${key.environment}`,
    details: [`status: ${status}`, ...(release ? [`release: ${release}`] : [])],
  }),
  handle: async ({ db, body }) => {
    const [known] = await causeHistories(db, [body.key]);
    if (!known) throw new ApiError(404, "not_found", "No cause has this environment, service, cause and path.");
    await setCauseStatus(db, body);
    const [changed = known] = await causeHistories(db, [body.key]);
    return { ...body.key, ...changed };
  },
});
