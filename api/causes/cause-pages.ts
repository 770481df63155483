import { listIncidents } from "@/alerts/incidents/read";
import { latestOccurrence } from "@/db/causes/advice";
import { causeHistories, causeStatuses } from "@/db/causes/cause-history";
import { countOrigins } from "@/db/causes/count-origins";
import { getCause } from "@/db/causes/get-cause";
import { listHints } from "@/db/causes/list-hints";
import { setCauseStatus } from "@/db/causes/status";
import { listRemovalHints } from "@/db/diagnosis/removal-hints";
import { isBeyondRescue } from "@/domain/calls/rescue";
import { causeQuerySchema, causeStatusSchema } from "@/domain/causes/query";
import { causeDetailSchema, causeHistorySchema, evidenceSchema } from "@/domain/causes/report";
import { causeKeySchema } from "@/domain/causes/status";
import { isClaudeCode } from "@/domain/claude-code";
import { ApiError } from "@/domain/errors";
import { isRefusal, whatToDoNow } from "@/domain/fixes/now";
import { adviceSchema, situationOf } from "@/domain/fixes/situation";
import { scopeSchema } from "@/domain/metrics/query";
import { operation } from "../core/operation";

export const getCauseDetail = operation({
  route: "GET /api/v1/causes/detail",
  scope: "read",
  underLimit: "query",
  summary: "Read one cause",
  query: causeQuerySchema,
  result: causeDetailSchema,
  handle: async ({ db, query }) => {
    const detail = await getCause(db, query);
    if (!detail) throw new ApiError(404, "not_found", "This service has no such cause in this environment.");
    return detail;
  },
});

export const getCauseAdvice = operation({
  route: "GET /api/v1/causes/advice",
  scope: "read",
  underLimit: "handler",
  summary: "Read what to do now about one cause, and what its fix must suit",
  query: causeQuerySchema,
  result: adviceSchema,
  handle: async ({ db, query, within }) => {
    const { environment, service, cause, path } = query.key;
    const latest = await latestOccurrence(db, query);
    if (!latest) return { now: null, situation: {} };
    const [status] = await causeStatuses(db, [query.key], within);
    const incidents = await listIncidents(db, { state: "open", environment, service, within });
    const incident = incidents.find((each) => each.cause?.cause === cause && each.cause.path === path);
    const now = whatToDoNow({
      refused: isRefusal(latest.outcome),
      rescued: latest.rescued,
      thread: latest.call.thread,
      beyondRescue: isBeyondRescue(latest.call),
      lastGoodRelease: incident?.last_good_release,
      rolledBack: incident?.rolled_back,
      oneTime: incident?.one_time,
      claudeCode: isClaudeCode(service),
    });
    return {
      now: (status !== "resolved" && now) || null,
      situation: situationOf(latest.call, latest.outcome),
    };
  },
});

export const getEvidence = operation({
  route: "GET /api/v1/causes/evidence",
  scope: "read",
  underLimit: "query",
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
  underLimit: "handler",
  wholeServices: true,
  summary: "Set a cause's status",
  body: causeStatusSchema,
  result: causeKeySchema.extend(causeHistorySchema.shape),
  describe: ({ body: { key, status, release } }) => ({
    target: `cause ${key.cause}${key.path ? ` at ${key.path}` : ""} of ${key.service} in ${key.environment}`,
    details: [`status: ${status}`, ...(release ? [`release: ${release}`] : [])],
  }),
  handle: async ({ db, body, within }) => {
    const [known] = await causeHistories(db, [body.key], within);
    if (!known) throw new ApiError(404, "not_found", "No cause has this environment, service, cause and path.");
    await setCauseStatus(db, body);
    const [changed = known] = await causeHistories(db, [body.key]);
    return { ...body.key, ...changed };
  },
});
