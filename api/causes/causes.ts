import { listCauses } from "@/db/causes/list-causes";
import { causesQuerySchema } from "@/domain/causes/query";
import { causeListSchema } from "@/domain/causes/report";
import { operation } from "../core/operation";

export const getCauses = operation({
  route: "GET /api/v1/causes",
  scope: "read",
  underLimit: "query",
  summary: "List causes, with their trend, outcomes and status",
  query: causesQuerySchema,
  result: causeListSchema,
  handle: ({ db, query }) => listCauses(db, query),
});
