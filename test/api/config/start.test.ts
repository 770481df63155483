import { sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { rows } from "@/db/client";
import { freshDatabase } from "../../support/database";
import { startFailure } from "../../support/server-for-test";

it("with DATABASE_URL and no secret, says how to make one and leaves the database empty", async () => {
  const { db, url: databaseUrl } = await freshDatabase({ migrated: false });
  const refusal = await startFailure({ databaseUrl, env: { BINDWATCH_ENCRYPTION_KEY: undefined } });
  expect(refusal).toMatch(/BINDWATCH_ENCRYPTION_KEY is not set.*openssl rand -base64 32/);
  expect(await rows(db, sql`select from pg_tables where schemaname = 'public'`)).toEqual([]);
});
