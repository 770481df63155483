import { backtest } from "@/alerts/rules/backtest";
import { changeRule, createRule, removeRule } from "@/alerts/rules/manage";
import { listChannels } from "@/db/alerts/channels";
import { listRules } from "@/db/alerts/rules";
import type { Executor } from "@/db/client";
import { viewChannel } from "@/domain/alerts/channel";
import { backtestSchema, changesSchema, givenRuleSchema, type Rule } from "@/domain/alerts/rule";
import { ruleWarnings } from "@/domain/alerts/rule-warnings";
import { listOf, operation } from "../core/operation";
import * as results from "./results";

async function warner(db: Executor): Promise<<Saved extends Rule>(rule: Saved) => Saved & { warnings: string[] }> {
  const channels = (await listChannels(db)).map(viewChannel);
  return (rule) => ({ ...rule, warnings: ruleWarnings(rule, channels) });
}

export const getRules = operation({
  route: "GET /api/v1/alert-rules",
  scope: "read",
  underLimit: "result",
  summary: "List rules",
  result: listOf("rules", results.ruleStatus),
  handle: async ({ db }) => ({ rules: (await listRules(db)).map(await warner(db)) }),
});

export const postRule = operation({
  route: "POST /api/v1/alert-rules",
  scope: "admin",
  summary: "Create a rule",
  description: "If the very same rule exists, that is the answer, and no second is made.",
  body: givenRuleSchema,
  result: results.savedRule,
  handle: async ({ db, body }) => (await warner(db))(await createRule(db, body)),
});

export const patchRule = operation({
  route: "PATCH /api/v1/alert-rules/{id}",
  scope: "admin",
  summary: "Change a rule",
  description: "Takes any of the fields that create one. A null returns a field to its default.",
  uuidOf: "rule",
  body: changesSchema,
  result: results.savedRule,
  handle: async ({ db, id, body }) => (await warner(db))(await changeRule(db, id, body)),
});

export const deleteRule = operation({
  route: "DELETE /api/v1/alert-rules/{id}",
  scope: "admin",
  summary: "Delete a rule",
  uuidOf: "rule",
  handle: ({ db, id }) => removeRule(db, id),
});

export const postBacktest = operation({
  route: "POST /api/v1/alert-rules/backtest",
  scope: "admin",
  summary: "Find when a rule would have fired",
  body: backtestSchema,
  audit: "none",
  result: listOf("firings", results.firing),
  handle: async ({ db, body: { rule, ...range } }) => ({ firings: await backtest(db, rule, range) }),
});
