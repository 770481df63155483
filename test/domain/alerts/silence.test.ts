import { expect, test } from "vitest";
import { ruleSchema } from "@/domain/alerts/rule";
import { losesCalls } from "@/domain/alerts/silence";

const rule = { id: "a", ...ruleSchema.parse({ kind: "spike", group_by: ["account", "model"] }) };
const group = { account: "acme", model: "m" };

test.each([
  [{ rule_id: null, filters: { service: ["support"] } }, true],
  [{ rule_id: null, filters: { service: ["support"], account: ["globex"] } }, false],
  [{ rule_id: "b", filters: { service: ["support"] } }, false],
])("whether %j takes calls out of an alert by account", (silence, loses) => {
  expect(losesCalls(silence, rule, group)).toBe(loses);
});
