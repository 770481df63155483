import { getReadiness } from "@/db/conversations/readiness";
import { readinessSchema } from "@/domain/conversations/readiness";
import { scopeSchema } from "@/domain/metrics/query";
import { operation } from "../core/operation";

export const getServiceReadiness = operation({
  route: "GET /api/v1/readiness",
  scope: "read",
  underLimit: "query",
  summary: "Read how ready each service is for an upgrade",
  query: scopeSchema,
  result: readinessSchema,
  handle: ({ db, query }) => getReadiness(db, query),
});
