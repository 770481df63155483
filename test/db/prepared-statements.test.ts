import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { connect, disconnect, isDirect, rows } from "@/db/client";
import { freshDatabase } from "../support/database";
import { entry, event, storeEvents } from "../support/events";

async function storeVariedBatches(prepare: boolean) {
  const db = connect((await freshDatabase()).url, { max: 1, prepare });
  onTestFinished(() => disconnect(db));
  await db.execute(sql`vacuum analyze`);
  const kinds = [{}, { status: 500 }, { input_transformations: [entry()] }, { time_estimated: true }];
  for (const fields of [...kinds, ...kinds]) await storeEvents(db, [event(fields)]);
  const kept = await rows<any>(
    db,
    sql`select name, cardinality(parameter_types) as parameters from pg_prepared_statements
      where statement ~ 'insert into calls \\('`,
  );
  return { db, kept };
}

test("batches of every kind share one plan, which scans no table that was empty when it was made", async () => {
  const { db, kept } = await storeVariedBatches(true);
  expect(await isDirect(db)).toBe(true);
  expect(kept).toHaveLength(1);

  const [{ name, parameters }] = kept;
  const plan = JSON.stringify(await rows(db, sql.raw(`explain execute "${name}" (${Array(parameters).fill("null")})`)));
  expect(plan).toContain("Scan using estimated_ids_pkey");
  expect(plan).not.toContain("Seq Scan");
});

test("a pool that may be behind a pooler names no statement", async () => {
  expect((await storeVariedBatches(false)).kept).toEqual([]);
});
