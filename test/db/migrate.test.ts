import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { freshDatabase } from "../support/database";
import { startFailure } from "../support/server-for-test";

test("an older build refuses a newer database in one line, and writes nothing to it", async () => {
  const { db, url: databaseUrl } = await freshDatabase();
  await db.execute(sql`insert into schema_migrations select max(version) + 1, 'later' from schema_migrations`);
  expect(await startFailure({ databaseUrl })).toContain("migrated by a newer Bindwatch");
  // A start that went on would have made the first key and the first admin's link.
  expect(await rows(db, sql`select id from api_keys union all select id from sign_in_links`)).toEqual([]);
});
