import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { diagnoseQueued } from "@/diagnosis/worker";
import { freshDatabase, MIGRATIONS } from "../support/database";
import { event, storeEvents } from "../support/events";
import { databaseOf } from "../support/released";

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

test("a replica of an older release, which cannot read today's outlines, cannot take calls off the queue", async () => {
  const { db } = await freshDatabase();
  // How 0.1.0 and 0.2.0 find their next batch. Neither skips a call over an undefined column.
  const oldest = db.$client`select call_time from diagnosis_queue order by position limit 1`;
  await expect(oldest).rejects.toMatchObject({ code: "42703" });
});
