import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { is, sql } from "drizzle-orm";
import { getViewConfig, PgView } from "drizzle-orm/pg-core";
import { expect, onTestFinished, test } from "vitest";
import { VIEWS } from "@/db/calls/views";
import { rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { Partitioning } from "@/db/retention/partitions";
import { freshDatabase, MIGRATIONS } from "../support/database";
import { event, storeEvents } from "../support/events";

const { generateDrizzleJson, generateMigration } = createRequire(import.meta.url)("drizzle-kit/api");

const files = readdirSync(`${MIGRATIONS}/../schema`);
const modules = await Promise.all(files.map((file) => import(`${MIGRATIONS}/../schema/${file}`)));
const declared: any[] = modules.flatMap((exports) => Object.values(exports).flat());
const { db: migrated } = await freshDatabase();

const lines = async (db, query: string) => (await rows<any>(db, sql.raw(query))).map(({ line }) => line).sort();
const columnsOf = (db, name: string) =>
  lines(db, `select column_name as line from information_schema.columns where table_name = '${name}'`);

const describeTables = (db) =>
  lines(
    db,
    `select line from (
      select attrelid as relation, concat_ws(' ', attname, format_type(atttypid, atttypmod),
        case when attnotnull then 'not null' end, nullif(attidentity::text, ''), pg_get_expr(adbin, adrelid)) as part
      from pg_attribute left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum) where attnum > 0 and not attisdropped
      union all select indrelid, replace(pg_get_indexdef(indexrelid), ' ON ONLY ', ' ON ') from pg_index
      union all select conrelid, pg_get_constraintdef(oid) from pg_constraint where contype <> 'n') as parts
    join pg_class on oid = relation, concat(relname, ': ', part) as line
    where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and relname <> 'schema_migrations'`,
  );

/** A copy of the migrations with one more at the end. */
function migrationsWith(...statements: string[]) {
  const folder = mkdtempSync(`${tmpdir()}/bindwatch-migrations-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(MIGRATIONS, folder, { recursive: true });
  const journal = JSON.parse(readFileSync(`${folder}/meta/_journal.json`, "utf8"));
  journal.entries.push({ ...journal.entries.at(-1), tag: "next" });
  writeFileSync(`${folder}/meta/_journal.json`, JSON.stringify(journal));
  writeFileSync(`${folder}/next.sql`, statements.join("--> statement-breakpoint"));
  return folder;
}

test("the migrations give the tables, columns, indexes and constraints that db/schema declares", async () => {
  const { db: fromSchema } = await freshDatabase({ migrated: false });
  const statements = await generateMigration(generateDrizzleJson({}), generateDrizzleJson({ ...declared }));
  for (const statement of statements) await fromSchema.execute(sql.raw(statement));
  const expected = await describeTables(fromSchema);
  expect(expected).toContain("calls: id text not null");
  expect(await describeTables(migrated)).toEqual(expected);
});

test("the tables that db/schema partitions are partitioned, and no others", async () => {
  const tables = declared.filter((value) => value instanceof Partitioning).map(({ table }) => table);
  expect(await lines(migrated, "select relname as line from pg_class where relkind = 'p'")).toEqual(tables.sort());
});

test("every view of the schema is rebuilt by a migration", () => {
  const names = declared.filter((value) => is(value, PgView)).map((view) => getViewConfig(view).name);
  expect(VIEWS.map(({ name }) => name).sort()).toEqual(names.sort());
});

test.each(["calls", "findings"])("labelled_%s has every column of its table, and every label", async (table) => {
  const labels = (await columnsOf(migrated, "sources")).filter((name) => name !== "id" && name !== "first_seen");
  const wanted = [...(await columnsOf(migrated, table)), ...labels];
  expect(await columnsOf(migrated, `labelled_${table}`)).toEqual(expect.arrayContaining(wanted));
});

test("a new column reaches the views, and a user's view, grant and option on them survive", async () => {
  const { db } = await freshDatabase();
  await storeEvents(db, [event({ service: "billing" })]);
  await db.execute(sql`create view mine as select service from labelled_calls`);
  await db.execute(sql`grant select on labelled_calls to public`);
  await db.execute(sql`alter view labelled_calls set (security_barrier = true)`);
  const access = sql`select relacl::text, reloptions from pg_class where relname = 'labelled_calls'`;
  const before = await rows(db, access);

  const added = migrationsWith("alter table calls add extra int default 7", "alter table findings add extra int");
  expect(await migrate(db, added)).toBe(1);
  expect(await rows(db, sql`select service, extra from labelled_calls`)).toEqual([{ service: "billing", extra: 7 }]);
  expect(await columnsOf(db, "labelled_findings")).toContain("extra");
  expect(await rows(db, sql`select * from mine`)).toEqual([{ service: "billing" }]);
  expect(await rows(db, access)).toEqual(before);
  expect(await migrate(db, added)).toBe(0);
});

test("a replica that reads a view during a migration waits for it, and neither fails", async () => {
  const { db } = await freshDatabase();
  const paused = migrationsWith("alter table calls add extra int", "select pg_advisory_xact_lock(1)", "");
  const waiting = () =>
    db.$client`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  const running = await db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(1)`);
    const migration = migrate(db, paused);
    await expect.poll(waiting, { timeout: 60_000 }).toHaveLength(1);
    const reading = rows(db, sql`select id from labelled_calls`);
    await expect.poll(waiting, { timeout: 60_000 }).toHaveLength(2);
    return [migration, reading];
  });
  expect(await Promise.all(running)).toEqual([1, []]);
});

test("a migration that loses a deadlock to an older replica is run again", async () => {
  const { db } = await freshDatabase();
  const [gate, mine, theirs] = [1, 2, 3].map((key) => `select pg_advisory_xact_lock(${key})`);
  const folder = migrationsWith("alter table calls add extra int", mine, gate, theirs);
  const waiting = () =>
    db.$client`select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
  const running = await db.transaction(async (tx) => {
    await tx.execute(sql.raw(gate));
    const migration = migrate(db, folder);
    await expect.poll(waiting, { timeout: 60_000 }).toHaveLength(1);
    // The session that looks for the deadlock is the one to be stopped.
    const replica = db.$client.begin((other) => other.unsafe(`set local deadlock_timeout = '1h'; ${theirs}; ${mine}`));
    await expect.poll(waiting, { timeout: 60_000 }).toHaveLength(2);
    return [migration, replica];
  });
  expect((await Promise.all(running))[0]).toBe(1);
  expect(await columnsOf(db, "calls")).toContain("extra");
});

test("a migration that deadlocks every time says what to do", async () => {
  const { db } = await freshDatabase();
  const folder = migrationsWith("do $$ begin raise deadlock_detected; end $$");
  await expect(migrate(db, folder)).rejects.toThrow("Stop every other replica; nothing was changed");
});
