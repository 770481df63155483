import { apiRoute, parseQuery } from "@/app/api/handler";
import { database } from "@/app/database";
import { queryCauses } from "@/db/diagnosis/query-causes";
import { scopeSchema } from "@/metrics/query";

export const GET = apiRoute("read", async (request) => ({
  rows: await queryCauses(database(), parseQuery(request, scopeSchema)),
}));
