import { randomUUID } from "node:crypto";
import { listChannels, withAlertSetupLocked } from "@/db/alerts/channels";
import { deleteRule, insertRule, listRules, lockRule, updateRule } from "@/db/alerts/rules";
import { loadStates } from "@/db/alerts/states";
import type { Executor } from "@/db/client";
import { differences } from "@/domain/access/differences";
import type { CloseReason } from "@/domain/alerts/alert";
import { mergeChanges, type Rule, type RuleDefinition, ruleSchema } from "@/domain/alerts/rule";
import { withoutReported } from "@/domain/config/returned";
import { ApiError, notFound } from "@/domain/errors";
import { recordSteps } from "../record-steps";

async function checkChannels(db: Executor, { channels }: RuleDefinition): Promise<void> {
  const known = new Set((await listChannels(db)).map(({ id }) => id));
  const missing = channels.find((id) => !known.has(id));
  if (missing) throw new ApiError(400, "invalid_request", `channels: there is no channel with the id ${missing}`);
}

async function closeAlerts(tx: Executor, rule: Rule, reason: CloseReason, now: number): Promise<void> {
  const steps = (await loadStates(tx, rule.id)).map((before) => ({ before, reason }));
  await recordSteps(tx, rule, steps, now);
}

function conditionOf({ name: _name, channels: _channels, ...condition }: RuleDefinition): object {
  return condition;
}

/** With the defaults of fields that are newer than the stored rule, so that it equals the same rule given today. */
export function definitionOf(rule: Rule): RuleDefinition {
  const stored = withoutReported(rule);
  return ruleSchema.safeParse(stored).data ?? stored;
}

/** If the very same rule exists, that is the result. A rule that only shares a name is a rule of its own. */
export function createRule(db: Executor, definition: RuleDefinition): Promise<Rule> {
  return withAlertSetupLocked(db, async (tx) => {
    await checkChannels(tx, definition);
    const same = (await listRules(tx)).find((rule) => differences(definitionOf(rule), definition).length === 0);
    if (same) return { id: same.id, ...definitionOf(same) };
    const rule = { id: randomUUID(), ...definition };
    await insertRule(tx, rule);
    return rule;
  });
}

/** Any change but to the name or the channels closes the rule's alerts, and it starts afresh. */
export function changeRule(
  db: Executor,
  id: string,
  changes: Record<string, unknown>,
  now = Date.now(),
): Promise<Rule> {
  return withAlertSetupLocked(db, async (tx) => {
    const rule = await lockRule(tx, id);
    if (!rule) throw notFound("rule");
    const old = definitionOf(rule);
    const { name, severity, filters, group_by, channels, for_minutes, paused } = old;
    const kept =
      (changes.kind ?? old.kind) === old.kind
        ? old
        : { name, severity, filters, group_by, channels, for_minutes, paused };
    const definition = ruleSchema.parse(mergeChanges(kept, withoutReported(changes)));
    if (differences(old, definition).length === 0) return { id, ...old };
    await checkChannels(tx, definition);
    if (differences(conditionOf(old), conditionOf(definition)).length > 0) {
      await closeAlerts(tx, rule, definition.paused ? "rule_paused" : "rule_changed", now);
    }
    // A resumed rule counts as just evaluated, or it would be reported as late for the whole pause.
    await updateRule(tx, id, { definition, error: null, evaluatedAt: paused ? new Date(now) : undefined });
    return { id, ...definition };
  });
}

export function removeRule(db: Executor, id: string, now = Date.now()): Promise<void> {
  return withAlertSetupLocked(db, async (tx) => {
    const rule = await lockRule(tx, id);
    if (!rule) throw notFound("rule");
    await closeAlerts(tx, rule, "rule_deleted", now);
    await deleteRule(tx, id);
  });
}
