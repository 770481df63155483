import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { convertOldOutlines } from "@/db/upgrade/convert-outlines";
import { readOldOutlines } from "@/db/upgrade/old-outlines";
import { diagnoseQueued } from "@/diagnosis/worker";
import { log } from "../../diagnosis/live";
import { digestsIn, storedAmong } from "../../diagnosis/stored-digests";
import { MIGRATIONS } from "../../support/database";
import { event, storeEvents } from "../../support/events";
import { databaseOf, recordOf } from "../../support/released";

// The last call of a conversation in the dump of 0.1.0, whose prompt had changed once already.
const LAST = "msg_CzzkBO94bWrBGMHpVpFxJD8J";
const PROMPT = "tdMG-Uix79E9:4";
const HISTORY = [
  ["u t4uwxaO0Qvpr:18", "a kRpH13wr6BVG t6TE7g2k0x6W:52"],
  ["u tkJG5jFYO3fc:18", "a kyMqjU6aCF3i t6TE7g2k0x6W:52"],
  ["u t-MO5hjfeDBy:18", "a kscRcT9w4GSW t6TE7g2k0x6W:52"],
  ["u tTw2j2FeSoDI:18", "a kmcxEl-4pmHv t6TE7g2k0x6W:52"],
].flat();

test("a conversation that 0.1.0 stored and queued goes on, and a break is traced to a call of that time", async () => {
  const { db } = await databaseOf("0.1.0");
  const messages = [...HISTORY, "u tFifthTurn__:5"];
  const queued = { version: 1, system: [PROMPT], tools: [], messages, response: "a kFifthTurn__ tFifthTurn__:5" };
  await db.execute(sql`with call as (
      insert into calls select copy.* from calls as last, jsonb_populate_record(last,
        jsonb_build_object('id', 'msg_queued', 'time', time + interval '4 seconds')) as copy
      where last.id = ${LAST} returning time, id)
    insert into diagnosis_queue (call_time, call_id, outline) select time, id, ${JSON.stringify(queued)}::json from call`);
  await migrate(db, MIGRATIONS);

  const [same] = await rows<object>(
    db,
    sql`select account, environment, conversation, model from labelled_calls where id = ${LAST}`,
  );
  const edited = [...messages.with(6, "u tRewritten__:9"), queued.response, "u tSixthTurn__:5"];
  const outline = { ...queued, messages: edited, response: "a tSixthTurn__:5", notes: [] };
  await storeEvents(db, [event({ ...same, id: "msg_new", time: "2026-12-24T09:00:21Z", outline })]);
  await diagnoseQueued(db);

  const findings = sql`select cause, path, newly_stale_blocks as stale, origin_call_id as origin from findings
    where conversation = 'c-17' order by time`;
  expect(await rows(db, findings)).toEqual([
    { cause: "system_rerendered", path: "system.0", stale: 2, origin: "msg_ukGDJ35H0d1EcpanvsEbN9yQ" },
    { cause: "text_rewritten", path: "messages.6.content.0", stale: 2, origin: "msg_queued" },
  ]);
  expect(await rows(db, sql`select calls, unknown_origin_blocks from lineages where label = 'c-17'`)).toEqual([
    { calls: 6, unknown_origin_blocks: 0 },
  ]);
});

const FINDINGS = sql`select call_id, cause, path, outcome, newly_stale_blocks, stripped_blocks, origin_call_id, found_at
  from findings order by call_id`;

test.each(["0.1.0", "0.2.0", "0.2.1"])(
  "the conversion of %s's outlines survives any interruption, and keys them all",
  async (version) => {
    const { db } = await databaseOf(version);
    const findings = await rows(db, FINDINGS);
    await migrate(db, MIGRATIONS);
    const old = await rows<any>(db, sql`select serial::float8, packed, compact, call_id from old_outlines order by 1`);
    const queued = await rows<any>(db, sql`select call_id, outline from old_diagnosis_queue`);
    const digests = digestsIn([...readOldOutlines(old), ...queued]);
    expect(digests.size).toBeGreaterThan(10);

    const interrupted = new Error("Interrupted");
    const interrupt = () => {
      throw interrupted;
    };
    for (let step = 0; step < 2; step++) await expect(convertOldOutlines(db, interrupt)).rejects.toBe(interrupted);
    await diagnoseQueued(db, { log });

    const converted = await rows<any>(db, sql`select call_id from outlines`);
    const ids = (calls: any[]) => calls.map(({ call_id }) => call_id).sort();
    expect(ids(converted)).toEqual(ids([...old, ...queued]));
    expect(await rows(db, FINDINGS)).toEqual(expect.arrayContaining(findings));
    expect(await rows(db, sql`select from findings where lineage_id not in (select id from lineages)`)).toEqual([]);
    expect(await storedAmong(db, digests, "sent")).toEqual([]);
    expect(await storedAmong(db, digests, "keyed")).toHaveLength(digests.size);
    expect(await rows(db, sql`select from pg_class where relname like 'old\\_%'`)).toEqual([]);
  },
);

test("calls that come before the conversion has run are judged after it, and no false break appears", async () => {
  const release = recordOf("0.2.1");
  const findingsWhen = async (isConvertedFirst: boolean) => {
    const { db } = await databaseOf("0.2.1");
    await migrate(db, MIGRATIONS);
    if (isConvertedFirst) await diagnoseQueued(db, { log });
    await storeEvents(db, release.later);
    await diagnoseQueued(db, { log });
    const ids = release.later.map(({ id }: any) => id);
    return rows<any>(
      db,
      sql`select call_id, cause, newly_stale_blocks from findings where call_id in ${ids} order by 1`,
    );
  };
  const found = await findingsWhen(false);
  expect(found.length).toBeGreaterThan(0);
  expect(found.map(({ cause }) => cause)).not.toContain("unknown");
  expect(await findingsWhen(true)).toEqual(found);
});
