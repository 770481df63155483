import { describe, expect, test } from "vitest";
import { listConversations } from "@/api/conversations/select";
import { diagnoseQueued } from "@/diagnosis/worker";
import { DAY_MS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { storeEvents } from "../../support/events";
import { Chat, conversationsOf, deliver, findingsOf, storedFindings, text } from "../support";

const { db } = await freshDatabase();

const EDITS: [string, (messages: any[]) => unknown, number][] = [
  ["first_message_rewritten", (messages) => messages[0].content.push(text("Fresh context")), 2],
  ["rolling_truncation", (messages) => messages.splice(0, 2), 1],
];
const MODELS = { rejected: "claude-opus-5-6", refused: "claude-opus-5" };

async function sendLive(events: any[]) {
  for (const event of events) {
    await storeEvents(db, [event]);
    await diagnoseQueued(db);
  }
}

const stateOf = async ([{ id }]: any[]) =>
  (await listConversations(db, { from: 0, to: 0, filters: {}, search: id })).rows[0]?.state;

describe.each(Object.entries(MODELS))("an edit of a history with short answers is %s by %s", (outcome, model) => {
  function edited(edit: (messages: any[]) => unknown, labels = {}) {
    const chat = new Chat({ model, thinking: { type: "adaptive" } }, { refusesEdits: true });
    chat.labels = labels;
    edit(chat.turns(2).messages);
    return chat.say();
  }

  test.each(EDITS)(
    "after %s, a retry without thinking recovers, and its loss counts",
    async (cause, edit, stripped) => {
      const { events } = edited(edit).answer().stripThinking().answer().say();
      expect(await findingsOf(events)).toMatchObject([
        { call: 2, cause, outcome },
        { call: 4, cause: "thinking_stripped", path: "messages.1.content.0", stripped },
      ]);

      await sendLive(events.slice(0, 4));
      expect(await stateOf(events)).toBe("stuck");
      await sendLive(events.slice(4));
      expect(await stateOf(events)).toBe("recovered");
      expect(await storedFindings(db, events)).toEqual(await findingsOf(events));
    },
  );

  test("a retry after 40 attempts recovers too", async () => {
    const chat = edited((messages) => messages.splice(0, 2));
    for (let attempt = 1; attempt < 40; attempt++) chat.answer();
    const { events } = chat.stripThinking().answer();
    await deliver(db, events.slice(0, -1), events.slice(-1));
    expect(await stateOf(events)).toBe("recovered");
  });

  test.each(["43210", "01342", "32014", "20341"])(
    "a label, and arrival in the order %s, change nothing",
    async (order) => {
      const chat = edited((messages) => messages[0].content.push(text(order)), { conversation: outcome + order });
      const { events } = chat.stripThinking().answer().say();
      await sendLive([...order].map((at) => events[Number(at)]));
      expect(await stateOf(events)).toBe("recovered");
      expect(await storedFindings(db, events)).toEqual(await findingsOf(events));
    },
  );
});

test("an attempt with a damaged signature still finds the short answer that it replays, days later", async () => {
  const chat = new Chat();
  chat.time -= 2 * DAY_MS;
  chat.say();
  chat.time += 2 * DAY_MS;
  chat.messages[1].content[0].signature = "cut short";
  const [first, ...refused] = chat.say().answer().events;
  await deliver(db, [first], refused);
  expect(await conversationsOf(db, chat.events)).toEqual([first.id]);
  expect(await storedFindings(db, chat.events)).toMatchObject([{ call: 1, cause: "signature_changed" }]);
});
