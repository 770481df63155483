import { z } from "zod";
import { compareReleases } from "@/db/releases/compare-releases";
import { listServiceReleases } from "@/db/releases/list-releases";
import { wholeServices } from "@/domain/access/limit";
import { scopeParams } from "@/domain/metrics/query";
import {
  comparisonQuerySchema,
  listedReleaseSchema,
  RELEASE_LIMITS,
  releaseComparisonSchema,
} from "@/domain/releases/comparison";
import { listOf, operation } from "../core/operation";

export const getReleaseHistory = operation({
  route: "GET /api/v1/releases/history",
  scope: "read",
  underLimit: "handler",
  summary: "List each service's releases",
  description: `The newest ${RELEASE_LIMITS.listed}, newest first, with their totals since they began.`,
  query: z.strictObject({ environment: scopeParams.environment, service: scopeParams.service }),
  result: listOf("rows", listedReleaseSchema),
  handle: async ({ db, query, within }) => ({ rows: await listServiceReleases(db, wholeServices(query, within)) }),
});

export const getReleaseComparison = operation({
  route: "GET /api/v1/releases/compare",
  scope: "read",
  underLimit: "handler",
  wholeServices: true,
  summary: "Judge a release against the one before it",
  description: "The verdict stays valid however often it is asked for.",
  query: comparisonQuerySchema,
  result: releaseComparisonSchema,
  handle: ({ db, query, origin, within }) => compareReleases(db, query, origin, within),
});
