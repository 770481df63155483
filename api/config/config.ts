import { guardFromEnv } from "@/alerts/channels/address-guard";
import { applicationSchema, changeLines, configSchema, outcomeSchema } from "@/domain/config/document";
import { operation } from "../core/operation";
import { applyConfig, planConfig } from "./apply";
import { exportConfig } from "./export";

const EVERYTHING = "rules and channels";

export const getConfig = operation({
  route: "GET /api/v1/config",
  scope: "admin",
  summary: "Export rules and channels",
  result: configSchema,
  audit: "ahead",
  describe: () => ({ target: EVERYTHING }),
  handle: ({ db }) => exportConfig(db),
});

export const putConfig = operation({
  route: "PUT /api/v1/config",
  scope: "admin",
  summary: "Apply rules and channels",
  description: "Matches them by name, and changes all or nothing.",
  body: applicationSchema,
  result: outcomeSchema,
  describe: ({ result: { changes } = { changes: [] } }) => ({
    target: changes.map(({ kind, name }) => `${kind} ${name}`).join(", ") || EVERYTHING,
    details: changes.length > 0 ? changes.flatMap(changeLines) : ["Nothing differed."],
  }),
  handle: ({ db, body }) => applyConfig(db, body, guardFromEnv()),
});

export const postConfigPlan = operation({
  route: "POST /api/v1/config/plan",
  scope: "admin",
  summary: "Find what applying rules and channels would change",
  body: applicationSchema,
  result: outcomeSchema,
  audit: "none",
  handle: ({ db, body }) => planConfig(db, body, guardFromEnv()),
});
