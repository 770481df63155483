import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { sql } from "drizzle-orm";
import { expect, inject, test } from "vitest";
import { keyedId } from "@/db/calls/keyed-ids";
import { analyticRows, rows } from "@/db/client";
import { lockConversations } from "@/db/conversations/follow";
import { migrate } from "@/db/migrate";
import { digestKey } from "@/db/secrets/keyring";
import { diagnoseQueued } from "@/diagnosis/worker";
import { withPlainIds } from "../db/upgrade/plain-ids";
import { asAskedToday } from "../db/upgrade/release-checks";
import { CITUS_SHARDS, CITUS_WORKERS, joinWorkers } from "../support/citus";
import { MIGRATIONS } from "../support/database";
import { storeEvents } from "../support/events";
import { query } from "../support/processes";
import { databaseOf, LONG_RETENTION, recordOf } from "../support/released";
import { ENCRYPTION_KEY } from "../support/secret";
import { BIN, buildProduct, cleanEnv } from "../support/server";
import { serverForTest } from "../support/server-for-test";
import { tablesHolding } from "../support/stored-text";

const MOVED =
  "calls, outlines, findings, diagnosis_queue, estimated_ids, conversations, running_conversations, faulty_calls, silent_runs, conversation_keys, lineages";

const join = (url: string) => joinWorkers(inject("postgresUrl"), new URL(url).pathname.slice(1));

async function expectUpgraded(version: string, { db, url }: any) {
  const release = recordOf(version);
  await storeEvents(db, release.later ?? []);
  await diagnoseQueued(db);
  const distributed = await query(
    url,
    "select logicalrelid::text as name from pg_dist_partition where partmethod = 'h'",
  );
  expect(distributed.map(({ name }: any) => name)).toEqual(expect.arrayContaining(MOVED.split(", ")));
  for (const table of ["calls", "outlines"]) {
    const holders = `select distinct nodename, nodeport
      from run_command_on_placements('${table}', 'select count(*) from %s') where result::int > 0`;
    expect(await query(url, holders)).toHaveLength(CITUS_WORKERS.length);
  }
  const server = await serverForTest({ databaseUrl: url, env: LONG_RETENTION });
  for (const [asked, answered] of Object.entries(release.answers)) {
    const [route, answer] = asAskedToday(asked, answered);
    expect.soft(await (await server.api(route)).json(), route).toMatchObject(answer);
  }
  expect(await (await server.api("/api/v1/events", { json: release.event })).json()).toMatchObject({ duplicates: 1 });
}

test("`distribute` moves a database of 0.1.0 to the workers, and every answer stays the same", async () => {
  const old = await databaseOf("0.1.0");
  await buildProduct();
  const distribute = () =>
    promisify(execFile)(process.execPath, [BIN, "distribute", "--shards", String(CITUS_SHARDS)], {
      env: { ...cleanEnv(), DATABASE_URL: old.url, BINDWATCH_ENCRYPTION_KEY: ENCRYPTION_KEY },
    });
  await expect(distribute()).rejects.toThrow("This database has no Citus");

  await join(old.url);
  expect((await distribute()).stdout).toBe(`Moved to the workers: ${MOVED}.\n`);
  expect((await distribute()).stdout).toBe("This database is already distributed.\n");
  await expectUpgraded("0.1.0", old);
});

/** A database after `distribute` of 0.2.1. */
async function distributedByRelease(edit?: (dump: string) => string) {
  const old = await databaseOf("0.2.1", edit);
  await join(old.url);
  await query(
    old.url,
    `set citus.shard_count = ${CITUS_SHARDS}; set citus.multi_shard_modify_mode = 'sequential';
    select create_distributed_table('calls', 'id', colocate_with => 'none');
    select truncate_local_data_after_distributing_table('calls');
    select create_distributed_table('outlines', 'call_id', colocate_with => 'calls');
    select truncate_local_data_after_distributing_table('outlines');
    create or replace function outline_at(text, timestamptz) returns setof outlines stable parallel safe language plpgsql
      as $$begin return query select * from outlines where call_id = $1 and call_time = $2 limit 1; end$$`,
  );
  return old;
}

test("a database that 0.2.1 distributed is upgraded, and its other tables follow the calls", async () => {
  const old = await distributedByRelease();
  await migrate(old.db, MIGRATIONS);
  await expectUpgraded("0.2.1", old);
});

test("a call whose id the upgrade keys moves to the worker of its new id", async () => {
  const { db, url } = await distributedByRelease(withPlainIds);
  const read = async (statement: string) => (await query(url, statement)).map(({ id }) => id);
  const plain = await read("select id from calls where starts_with(id, 'import_')");
  const outlined = await read("select call_id as id from outlines union select call_id from diagnosis_queue");
  await migrate(db, MIGRATIONS);
  await diagnoseQueued(db);
  expect(await tablesHolding(db, "import_")).toEqual([]);
  expect(await read("select call_id as id from outlines")).toHaveLength(outlined.length);
  const key = await digestKey(db);
  expect(plain).not.toEqual([]);
  for (const id of plain.map((one) => keyedId(key, one))) {
    expect(await read(`select id from calls where id = '${id}'`)).toEqual([id]);
  }
});

test("the limits of a query hold on the workers too, and the limit on idle time does not", async () => {
  const { db } = await distributedByRelease();
  await migrate(db, MIGRATIONS);
  const query = sql`select distinct current_setting('enable_seqscan' || left(id, 0)) as scans,
    current_setting('statement_timeout' || left(id, 0)) as timeout from calls`;
  expect(await analyticRows(db, query, { byIndex: true })).toEqual([{ scans: "off", timeout: "30s" }]);
  const helpers = (name: string) => sql.raw(`current_setting('max_parallel_workers_per_gather' || ${name}) as most`);
  expect(await analyticRows(db, sql`select distinct ${helpers("left(id, 0)")} from calls`)).toEqual([{ most: "0" }]);
  expect(await analyticRows(db, sql`select ${helpers("''")}`)).toEqual([{ most: "2" }]);
  const idle = await db.transaction(async (tx) => {
    await lockConversations(tx);
    const setting = (name: string) => sql.raw(`current_setting('idle_in_transaction_session_timeout' || ${name})`);
    return rows(
      tx,
      sql`select ${setting("''")} as idle union all (select distinct ${setting("left(id, 0)")} from calls)`,
    );
  });
  expect(idle).toEqual([{ idle: "2min" }, { idle: "0" }]);
});
