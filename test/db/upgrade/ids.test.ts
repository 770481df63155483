import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { keyedId } from "@/db/calls/keyed-ids";
import { type Database, rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { retentionFromEnv } from "@/db/retention/periods";
import { digestKey } from "@/db/secrets/keyring";
import { diagnoseQueued } from "@/diagnosis/worker";
import { jsonLines, readFiles } from "../../logs/support";
import { MIGRATIONS } from "../../support/database";
import { startIngest } from "../../support/events";
import { databaseOf, LONG_RETENTION } from "../../support/released";
import { tablesHolding } from "../../support/stored-text";
import { MESSAGE_ID, plainId, recordFor, withPlainIds } from "./plain-ids";

const HELD = [
  "select id, time, source_id, account, conversation, content::text, entries::text, calls, input_tokens from calls",
  "select id, time, account, time_known from estimated_ids",
  "select call_id, call_time from outlines",
  "select call_id, time, conversation, cause, path, origin_call_id, origin_time, found_at from findings",
  "select first_call_id, last_call_id, calls, unknown_origin_blocks from lineages",
  "select first_call_id, turns from conversations",
];

async function held(db: Database, rename = (id: string) => id) {
  const tables = await Promise.all(HELD.map((query) => rows(db, sql.raw(query))));
  return tables.map((table) => table.map((row) => JSON.stringify(row).replace(MESSAGE_ID, rename)).sort());
}

test.each(["0.1.0", "0.2.0", "0.2.1"])("the upgrade keys the ids of %s, and changes nothing else", async (version) => {
  const [{ db: control }, { db }] = [await databaseOf(version), await databaseOf(version, withPlainIds)];
  expect(await tablesHolding(db, "import_")).toEqual(expect.arrayContaining(["calls", "outlines", "findings"]));
  for (const each of [control, db, db]) await migrate(each, MIGRATIONS);
  expect(await tablesHolding(db, "import_")).toEqual([]);

  for (const each of [control, db]) await diagnoseQueued(each);
  const key = await digestKey(db);
  expect(await held(db)).toEqual(await held(control, (id) => keyedId(key, plainId(id))));

  const ids = JSON.stringify(await rows(control, sql`select distinct id from calls`)).match(MESSAGE_ID) as string[];
  const { events } = await readFiles({ "old.jsonl": jsonLines(ids.map(recordFor)) });
  const ingest = await startIngest(db, retentionFromEnv(LONG_RETENTION));
  onTestFinished(ingest.close);
  const again = await ingest.post(events.map((event) => ({ ...event, imported: true })));
  expect(again.body).toEqual({ accepted: 0, duplicates: ids.length, rejected: [] });
});

test("an upgrade that is interrupted among the ids leaves them all as they were", async () => {
  const { db } = await databaseOf("0.2.1", withPlainIds);
  const ids = () => rows<{ id: string }>(db, sql`select id from calls order by id`);
  const before = await ids();
  await db.execute(sql`alter table findings add constraint interrupts check (call_id not like 'imported%')`);
  await expect(migrate(db, MIGRATIONS)).rejects.toMatchObject({ cause: { constraint_name: "interrupts" } });
  expect(await ids()).toEqual(before);

  await db.execute(sql`alter table findings drop constraint interrupts`);
  await migrate(db, MIGRATIONS);
  expect(await ids()).toHaveLength(before.length);
  expect(await tablesHolding(db, "import_")).toEqual([]);
});
