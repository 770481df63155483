import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { freshDatabase } from "../../support/database";
import { ENCRYPTION_KEY } from "../../support/secret";
import { serverForTest, startFailure } from "../../support/server-for-test";

test("a running replica reports itself unready once another has migrated, or has changed the secret", async () => {
  const { db, url: databaseUrl } = await freshDatabase();
  const server = await serverForTest({ databaseUrl });
  const health = async () => {
    const response = await server.api("/api/v1/health");
    return `${response.status} ${(await response.json()).error?.message ?? ""}`;
  };
  await db.execute(sql`insert into schema_migrations select max(version) + 1, 'later' from schema_migrations`);
  expect(await health()).toMatch(/^503 A newer Bindwatch/);
  await db.execute(sql`delete from schema_migrations where hash = 'later'`);
  expect(await health()).toBe("200 ");

  await serverForTest({ databaseUrl, env: { BINDWATCH_ENCRYPTION_KEY: `${"n".repeat(32)},${ENCRYPTION_KEY}` } });
  expect(await health()).toMatch(/^503 The installation's secret has changed/);
});

test("an older build refuses a newer database in one line, and writes nothing to it", async () => {
  const { db, url: databaseUrl } = await freshDatabase();
  await db.execute(sql`insert into schema_migrations select max(version) + 1, 'later' from schema_migrations`);
  expect(await startFailure({ databaseUrl })).toContain("migrated by a newer Bindwatch");
  // A start that went on would have made the first key and the first admin's link.
  expect(await rows(db, sql`select id from api_keys union all select id from sign_in_links`)).toEqual([]);
});
