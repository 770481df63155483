import { Registry } from "prom-client";
import { z } from "zod";
import { connect, type Database } from "@/db/client";
import { describeOutage } from "@/db/errors";
import { healthSince, readHealth, recentRefusals } from "@/db/health/read-health";
import { checkServing } from "@/db/health/serving";
import { ApiError } from "@/domain/errors";
import { healthSchema, refusalRowSchema } from "@/domain/health/health";
import { listOf, operation } from "../core/operation";
import { addFaultGauges } from "./fault-gauges";
import { addCallGauges, addHealthGauges } from "./gauges";

// Not the pages' pool: behind heavy queries the check would fail, and a load balancer would stop sending events.
let ownConnection: Database | undefined;

export const getHealth = operation({
  route: "GET /api/v1/health",
  scope: "open",
  summary: "Check that this replica is ready",
  result: z.object({ status: z.literal("ok") }),
  handle: async () => {
    try {
      ownConnection ??= connect(process.env.DATABASE_URL as string, { max: 1 });
      await checkServing(ownConnection);
      return { status: "ok" as const };
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError(503, "database_unavailable", describeOutage(error));
    }
  },
});

export const getHealthDetails = operation({
  route: "GET /api/v1/health/details",
  scope: "read",
  underLimit: "handler",
  summary: "Read what the health page shows",
  result: healthSchema,
  handle: ({ db, within }) => readHealth(db, Date.now(), within),
});

export const getRefusals = operation({
  route: "GET /api/v1/health/refusals",
  scope: "read",
  underLimit: "handler",
  summary: "List what ingest refused in the last 24 hours",
  result: listOf("rows", refusalRowSchema),
  handle: async ({ db, within }) => ({ rows: await recentRefusals(db, healthSince(Date.now()), within) }),
});

export const getPrometheusMetrics = operation({
  route: "GET /metrics",
  scope: "read",
  underLimit: "handler",
  summary: "Scrape with Prometheus",
  result: ["text/plain"],
  handle: async ({ db, within }) => {
    // Registries for each scrape, filled from Postgres alone, so that every replica gives the same answer.
    const now = Date.now();
    const filled = [...(within ? [] : [addHealthGauges]), addCallGauges, addFaultGauges].map(async (add) => {
      const own = new Registry();
      await add(own, db, now, within);
      return own;
    });
    const registry = Registry.merge(await Promise.all(filled));
    const headers = { "content-type": registry.contentType, "cache-control": "no-store" };
    return new Response(await registry.metrics(), { headers });
  },
});
