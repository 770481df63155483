import { expect, test } from "vitest";
import { severityOf } from "@/domain/alerts/alert";
import { ruleSchema } from "@/domain/alerts/rule";
import { defaultEnvironment, isProduction } from "@/domain/environments";

const rule = ruleSchema.parse({ kind: "spike", severity: "page" });

test.each(["production", "eu-prod", "live", "unknown", "eu", "devices", "latest"])(
  "%s is production: it pages, and is shown before staging",
  (environment) => {
    expect(isProduction(environment)).toBe(true);
    expect(severityOf(rule, { environment })).toBe("page");
    expect(defaultEnvironment(["staging", environment])).toBe(environment);
  },
);

test.each(["dev", "eu-dev", "Staging2", "us_stg", "uat", "qa-1", "pre-prod", "nonprod", "prod-test"])(
  "%s is not production: it makes tickets, and is not shown first",
  (environment) => {
    expect(isProduction(environment)).toBe(false);
    expect(severityOf(rule, { environment })).toBe("ticket");
    expect(defaultEnvironment([environment, "unknown"])).toBe("unknown");
  },
);

test("a rule that names an environment pages for it", () => {
  expect(severityOf({ ...rule, filters: { environment: ["eu-dev"] } }, { environment: "eu-dev" })).toBe("page");
});

test.each([
  [["eu-dev", "eu-prod"], "eu-prod"],
  [["demo", "eu-prod"], "eu-prod"],
  [["eu-dev", "us-dev"], "eu-dev"],
])("of %j, the dashboard opens on %s", (environments, expected) => {
  expect(defaultEnvironment(environments)).toBe(expected);
});
