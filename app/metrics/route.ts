import { Registry } from "prom-client";
import { apiRoute } from "../api/handler";
import { database } from "../database";
import { addCallGauges } from "./call-gauges";
import { addHealthGauges } from "./health-gauges";

// A registry for each scrape, filled from Postgres alone, so that every replica gives the same answer.
export const GET = apiRoute("read", async () => {
  const registry = new Registry();
  const now = Date.now();
  await addHealthGauges(registry, database(), now);
  await addCallGauges(registry, database(), now);
  const headers = { "content-type": registry.contentType, "cache-control": "no-store" };
  return new Response(await registry.metrics(), { headers });
});
