import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { listConversations } from "@/api/conversations/select";
import { rows } from "@/db/client";
import { pointerOf } from "@/diagnosis/calls/call";
import { diagnoseQueued } from "@/diagnosis/worker";
import { HOUR_MS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { storeEvents } from "../../support/events";
import { longConversation } from "../../support/long-conversation";

test("half a million calls of one month all have numbers of their own", () => {
  const start = Date.parse("2027-01-01");
  const refs = Array.from({ length: 500_000 }, (_, at) => pointerOf({ id: `msg_${at}`, time: start + 5_003 * at }).ref);
  expect(new Set(refs).size).toBe(refs.length);
});

test.each([0, 2, 5])("a lineage whose stored id was made in another way takes in its call %i", async (late) => {
  const { db } = await freshDatabase();
  const turns = longConversation("dated prompt", Date.now() - HOUR_MS);
  const events = Array.from({ length: 6 }, () => turns.next().value);
  await storeEvents(db, events.toSpliced(late, 1));
  await diagnoseQueued(db);
  await db.execute(
    sql.raw(`update outlines set lineage_id = lineage_id + 1; update findings set lineage_id = lineage_id + 1;
      update lineages set id = id + 1; update conversation_keys set key = key + 1; truncate running_conversations`),
  );

  await storeEvents(db, [events[late]]);
  await diagnoseQueued(db);
  const owners = sql`select id, calls from lineages where id = all(select lineage_id from outlines union select lineage_id from findings)`;
  expect(await rows(db, owners)).toMatchObject([{ calls: 6 }]);
  expect(await rows(db, sql`select id from lineages union select key from conversation_keys`)).toHaveLength(1);
  const list = await listConversations(db, { from: 0, to: Date.now(), filters: {} });
  expect(list).toMatchObject({ total: 1, rows: [{ attempts: 6, breaks: 5 }] });
});
