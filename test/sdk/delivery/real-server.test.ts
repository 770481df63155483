/** The senders' half of an outline against the server's. */

import { afterAll, expect, test } from "vitest";
import { Upload } from "@/cli/import/upload";
import { findServer, type Server } from "@/sdk/delivery/server";
import { createMonitor } from "@/sdk/index";
import { Chat, deliver, storedFindings, text } from "../../diagnosis/support";
import { freshDatabase } from "../../support/database";
import { startIngest } from "../../support/events";
import { MESSAGES_URL } from "../support";

const { db } = await freshDatabase();
const ingest = await startIngest(db);
afterAll(ingest.close);

/** Eight calls, of which the sixth edits the system prompt. */
function editedChat() {
  const chat = new Chat().turns(5);
  chat.request.system[1] = text("Today is Tuesday.");
  return chat.turns(3);
}

async function expectTheEdit({ events }: Chat) {
  await deliver(db, []);
  expect(await storedFindings(db, events)).toMatchObject([{ call: 5, cause: "system_rerendered", path: "system.1" }]);
}

test("the hook sends only what is new, and the whole again when the server lacks the call before", async () => {
  const [chat, versions] = [editedChat(), [] as number[]];
  let index = 0;
  const monitor = createMonitor({
    ...ingest,
    debug: true,
    log(line) {
      if (line.includes('{"events"')) versions.push(...[...line.matchAll(/"version":(\d)/g)].map(([, v]) => Number(v)));
    },
    // The server refuses the first call, as too old.
    now: () => (index === 0 ? 1e12 : Date.now()),
    fetch: async () => Response.json(chat.sim.exchanges[index]?.message),
  });
  for (; index < 8; index++) {
    const body = JSON.stringify(chat.sim.exchanges[index]?.request);
    await (await monitor.fetch(MESSAGES_URL, { method: "POST", body })).text();
    await monitor.flush();
  }
  expect([await monitor.flush(), versions]).toEqual([{ sent: 7, dropped: 1 }, [1, 2, 1, 2, 2, 2, 2, 2, 2]]);
  await expectTheEdit(chat);
});

test("a second import builds on calls that the first has stored", async () => {
  const [chat, totals] = [editedChat(), { taken: 0, duplicates: 0 }];
  const report = {
    delivered(taken: number, duplicates: number) {
      totals.taken += taken;
      totals.duplicates += duplicates;
    },
  };
  for (const count of [4, 8]) {
    const upload = new Upload(findServer(ingest.url, ingest.key) as Server, report as any);
    for (const event of chat.events.slice(0, count)) await upload.add({ event, place: {} } as any);
    await upload.finish();
  }
  expect(totals).toEqual({ taken: 12, duplicates: 4 });
  await expectTheEdit(chat);
});
