import { listEnvironments, listLosses, listReleases } from "@/db/metrics/overview";
import { keptSince } from "@/db/retention/periods";
import { environmentsResultSchema, lossSchema, releaseSchema } from "@/domain/metrics/overview";
import { scopeSchema } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { listOf, operation } from "../core/operation";

export const getEnvironments = operation({
  route: "GET /api/v1/environments",
  scope: "read",
  underLimit: "handler",
  summary: "List environments",
  result: environmentsResultSchema,
  handle: async ({ db, within }) => {
    const [environments, since] = await Promise.all([listEnvironments(db, within), keptSince(db, "calls")]);
    return { environments, calls_kept_since: toIso(since) };
  },
});

export const getReleases = operation({
  route: "GET /api/v1/releases",
  scope: "read",
  underLimit: "query",
  summary: "List the releases first seen in a range",
  query: scopeSchema,
  result: listOf("rows", releaseSchema),
  handle: async ({ db, query }) => ({ rows: await listReleases(db, query) }),
});

export const getLosses = operation({
  route: "GET /api/v1/losses",
  scope: "read",
  underLimit: "query",
  summary: "List what hooks could not report in a range",
  query: scopeSchema,
  result: listOf("rows", lossSchema),
  handle: async ({ db, query }) => ({ rows: await listLosses(db, query) }),
});
