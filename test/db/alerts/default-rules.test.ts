import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { insertDefaultRules, listRules } from "@/db/alerts/rules";
import type { Database } from "@/db/client";
import { migrate } from "@/db/migrate";
import { MIGRATIONS } from "../../support/database";
import { databaseOf } from "../../support/released";

async function rulesAfterUpgrade(db: Database) {
  await migrate(db, MIGRATIONS);
  await Promise.all([insertDefaultRules(db, DEFAULT_RULES), insertDefaultRules(db, DEFAULT_RULES)]);
  return listRules(db);
}

test.each(["0.1.0", "0.2.0", "0.2.1"])("an installation of %s ends up with each default rule once", async (version) => {
  const rules = await rulesAfterUpgrade((await databaseOf(version)).db);
  for (const rule of DEFAULT_RULES) expect(rules.filter(({ name }) => name === rule.name)).toMatchObject([rule]);
});

test.each([
  ["0.1.0", "Lost coverage"],
  ["0.2.1", "Standing mismatches"],
])("a default rule that was deleted under %s stays deleted", async (version, name) => {
  const { db } = await databaseOf(version);
  expect(
    await db.execute(sql`delete from alert_rules where definition ->> 'name' = ${name} returning id`),
  ).toHaveLength(1);
  expect((await rulesAfterUpgrade(db)).map((rule) => rule.name)).not.toContain(name);
});

test("a new default rule is not made beside a user's rule of that name", async () => {
  const { db } = await databaseOf("0.1.0");
  await db.execute(
    sql`update alert_rules set definition = definition || '{"name": "Standing mismatches"}' where position = 8`,
  );
  expect((await rulesAfterUpgrade(db)).filter(({ name }) => name === "Standing mismatches")).toMatchObject([
    { kind: "spike" },
  ]);
});
