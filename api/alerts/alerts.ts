import { z } from "zod";
import { listAlerts } from "@/alerts/list-alerts";
import { listEvents } from "@/db/alerts/events";
import { historyQuerySchema } from "@/domain/alerts/history";
import { listOf, operation } from "../core/operation";
import * as results from "./results";

export const getAlerts = operation({
  route: "GET /api/v1/alerts",
  scope: "read",
  underLimit: "result",
  summary: "List present alerts",
  result: listOf("alerts", results.alert),
  handle: async ({ db }) => ({ alerts: await listAlerts(db) }),
});

export const getAlertHistory = operation({
  route: "GET /api/v1/alerts/history",
  scope: "read",
  underLimit: "query",
  summary: "List changes of state",
  query: historyQuerySchema,
  result: z.object({ rows: z.array(results.alertEvent), truncated: z.boolean() }),
  handle: ({ db, query }) => listEvents(db, query),
});
