import { acknowledgeIncident } from "@/alerts/incidents/acknowledge";
import { listIncidents, readIncident } from "@/alerts/incidents/read";
import { incidentQuerySchema } from "@/domain/alerts/incident";
import { actorOf } from "../core/audit-trail";
import { listOf, operation } from "../core/operation";
import * as results from "./results";

export const getIncidents = operation({
  route: "GET /api/v1/incidents",
  scope: "read",
  underLimit: "handler",
  summary: "List incidents, newest first",
  description: "An incident is the alerts of one environment and service that share a leading cause or a release.",
  query: incidentQuerySchema,
  result: listOf("rows", results.incident),
  handle: async ({ db, query, within }) => ({ rows: await listIncidents(db, { ...query, within }) }),
});

export const getIncident = operation({
  route: "GET /api/v1/incidents/{id}",
  scope: "read",
  underLimit: "handler",
  summary: "Read one incident, with its timeline",
  uuidOf: "incident",
  result: results.incidentDetail,
  handle: ({ db, id, within }) => readIncident(db, id, Date.now(), within),
});

export const postAcknowledgement = operation({
  route: "POST /api/v1/incidents/{id}/acknowledge",
  scope: "respond",
  underLimit: "handler",
  summary: "Acknowledge an incident",
  description: "Stops its follow-up messages. Its recovery is still sent.",
  uuidOf: "incident",
  handle: async ({ db, id, caller, within }) =>
    acknowledgeIncident(db, id, await actorOf(db, caller), Date.now(), within),
});
