import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { rows } from "@/db/client";
import { readLinks } from "@/db/diagnosis/links";
import { grouped } from "@/domain/grouped";
import { DAY_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { seeded } from "../../support/random";
import { keyOf, liveDelivery, singly } from "../live";
import { Chat, compacted, findingsOf, START, storedFindings, text, thread } from "../support";

const { db } = await freshDatabase();
const { deliver, lineagesOf, expectAsWhole } = liveDelivery(db);

let accounts = 0;
const inNewAccount = (events: any[]) => {
  const account = `account ${++accounts}`;
  return events.map((event) => ({ ...event, account }));
};

/** The events of each lineage, by their indexes. */
async function lineagesAmong(events: any[]) {
  const links = await readLinks(db, { calls: events.map(keyOf) });
  const lineageOf = new Map(links.map(({ id, history }) => [id, history]));
  return [...grouped(events.keys(), (at) => lineageOf.get(events[at].id)).values()];
}

const long = (turn: number) => text(`Answer ${turn}. ${"It goes on. ".repeat(12)}`);

const SHAPES: Record<string, () => Chat> = {
  "a window": () => {
    const chat = new Chat();
    for (let turn = 0; turn < 4; turn++) chat.say().messages.splice(0, chat.messages.length - 2);
    return chat;
  },
  "a summary that keeps one tool call, without thinking": () => {
    const chat = new Chat().say().useTool().stripThinking();
    chat.messages.splice(0, 3, { role: "user", content: "So far: …" });
    chat.messages.pop();
    return chat.answer();
  },
  "short answers without thinking": () =>
    new Chat()
      .say(undefined, [text("1")])
      .say("a", [text("2")])
      .say("b", [text("3")]),
  "a window over text alone": () => {
    const chat = new Chat();
    for (let turn = 0; turn < 4; turn++) chat.say(undefined, [long(turn)]).messages.splice(0, chat.messages.length - 2);
    return chat;
  },
  "a 400 for a window over short answers, and its retry without thinking": () => {
    const chat = new Chat({ thinking: { type: "adaptive" } }).say(undefined, ["thinking", text("1")]);
    chat.say(undefined, ["thinking", text("2")]).messages.splice(0, 2);
    return chat.say().stripThinking().answer();
  },
  "a 400 for a new first message, and its retry without thinking": () => {
    const chat = new Chat({ thinking: { type: "adaptive" } }).say();
    chat.messages[0].content[0].text = "Other";
    return chat.say().stripThinking().answer();
  },
  "a thread": () => thread(4),
  "a compaction that keeps nothing else": () => compacted(8, 8).say(),
  "a pause of several days": () => {
    const chat = Object.assign(new Chat(), { time: START - 5 * DAY_MS }).turns(2);
    return Object.assign(chat, { time: START }).say();
  },
  "a clock that is behind": () => {
    const chat = new Chat().say();
    Object.assign(chat, { time: START + 60_000 }).say();
    return Object.assign(chat, { time: START + 5_000 }).turns(2);
  },
};

test.each(Object.entries(SHAPES))("one lineage across %s, in either order", async (_, make) => {
  for (const order of [(events: any[]) => events, (events: any[]) => events.toReversed()]) {
    const events = inNewAccount(make().events);
    await deliver(singly(order(events)));
    expect(await lineagesOf(events)).toMatchObject([{ first_call_id: events[0].id, calls: events.length }]);
  }
});

test.each([{ user: "a colleague" }, { service: "another" }, { account: "another organisation" }])(
  "a hand-over links by its signature: %o",
  async (labels) => {
    const chat = Object.assign(new Chat(), { labels: { account: "first", user: "one", service: "front" } }).turns(2);
    chat.labels = { ...chat.labels, ...labels };
    chat.request.system = "Changed";
    await deliver(singly(chat.say().events));
    expect(await lineagesAmong(chat.events)).toEqual([[0, 1, 2]]);
    expect(await storedFindings(db, chat.events)).toMatchObject([{ call: 2, cause: "system_rerendered", stale: 2 }]);
  },
);

test("a recorded conversation that a test plays again in another environment is another", async () => {
  const chat = Object.assign(new Chat(), { labels: { environment: "production" } }).turns(2);
  chat.request.system = "Changed";
  const { events } = chat.say();
  const again = events.map((event) => {
    const time = toIso(Date.parse(event.time) + 60_000);
    return { ...event, id: `${event.id} again`, environment: "ci", time };
  });
  await deliver(singly([...again.toReversed(), ...events]));
  expect(await lineagesAmong([...events, ...again])).toEqual([
    [0, 1, 2],
    [3, 4, 5],
  ]);
  for (const played of [events, again]) expect(await storedFindings(db, played)).toEqual(await findingsOf(events));
});

test("a recording that is played again in the same environment does not change the first run's findings", async () => {
  const chat = new Chat().turns(2);
  chat.request.system = "Changed";
  const first = chat.say().events;
  const again = { ...first[1], id: `${first[1].id} again`, time: toIso(Date.parse(first[1].time) + 60_000) };
  const events = inNewAccount([...first, again]);
  await deliver(singly(events));
  await expectAsWhole(events);
});

test("a call that repeats the answer before it is linked once that arrives", async () => {
  const chat = new Chat().say().say("First", [long(0)]);
  chat.messages.splice(0, 2);
  const events = inNewAccount(chat.say("Again", [long(0)]).events);
  await deliver([events.toSpliced(1, 1), [events[1]]]);
  expect(await lineagesAmong(events)).toEqual([[0, 1, 2]]);
  await expectAsWhole(events);
});

describe("chats that open alike", () => {
  const example = [
    { role: "user", content: "An example" },
    { role: "assistant", content: [{ type: "tool_use", id: "example_1", name: "search", input: {} }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "example_1", content: "None" }] },
    { role: "assistant", content: "Nothing found." },
  ];
  const OPENINGS = {
    "a short greeting": () => new Chat().say("hi", [text("Hello!")]),
    "a long greeting": () => new Chat().say("hi", [long(0)]),
    "a greeting with thinking": () => new Chat().say("hi", ["thinking", text("Hello!")]),
    "worked examples": () => new Chat({ messages: structuredClone(example) }).say("hi", [text("Hello!")]),
  };

  /** Each says hello, and goes on. Their calls are mixed in time, and the last chat is then refused twice. */
  function chats(open: () => Chat, count: number, labelsOf: (chat: number) => object) {
    const random = seeded(count);
    const all = Array.from({ length: count }, () => open().turns(2));
    (all.at(-1) as Chat).messages.at(-3).content[0].signature = "cut";
    all.at(-1)?.say().answer();
    return all.map(({ events }, chat) => {
      let time = START + random.below(20_000);
      return events.map((event) => {
        time += 1 + random.below(9_000);
        return { ...event, ...labelsOf(chat), time: toIso(time), chat };
      });
    });
  }

  test.each(Object.entries(OPENINGS))("never mix, with no label at all: %s", async (_, open) => {
    const events = inNewAccount(chats(open, 12, () => ({})).flat());
    await deliver([0, 1, 2, 3].map((round) => events.filter((_, at) => (at * 7) % 4 === round)));
    for (const lineage of await lineagesAmong(events))
      expect(new Set(lineage.map((at) => events[at].chat)).size).toBe(1);
    await expectAsWhole(events);
  });

  test.each(Object.entries(OPENINGS))("are each whole, with a user's label: %s", async (_, open) => {
    const events = inNewAccount(chats(open, 5, (chat) => ({ user: `user ${chat}` })).flat());
    await deliver(singly(events.toReversed()));
    const byChat = [...grouped(events.keys(), (at) => events[at].chat).values()];
    expect(await lineagesAmong(events)).toEqual(byChat);
  });

  test("come apart again when the second greeting arrives late", async () => {
    const [one, other] = [0, 1].map((chat) =>
      Object.assign(new Chat(), { time: START + chat * 60_000 })
        .say("hi", [text("Hello!")])
        .turns(2),
    );
    const events = inNewAccount([...(one as Chat).events, ...(other as Chat).events]);
    await deliver([events.toSpliced(3, 1), [events[3]]]);
    expect(await lineagesAmong(events)).toEqual([[0, 1, 2], [3], [4, 5]]);
    await expectAsWhole(events);
  });

  test("come apart on a day whose first call had lacked its parent", async () => {
    const [one, other] = [START - 2_500, START + 60_000].map((time) =>
      Object.assign(new Chat(), { time }).say("hi", [text("Hello!")]),
    ) as [Chat, Chat];
    const events = inNewAccount([...one.turns(2).events, ...other.say().events]);
    await deliver(singly([0, 2, 4, 1, 3].map((call) => events[call])));
    expect(await lineagesAmong(events)).toEqual([[0, 1, 2], [3], [4]]);
    await expectAsWhole(events);
  });

  test("do not crowd the index", async () => {
    const { events } = new Chat().say("hi", [text("Hello!")]).say("Bye", [text("Goodbye!")]);
    const copies = Array.from({ length: 300 }, (_, copy) =>
      events.map((event) => ({
        ...event,
        id: `${event.id} ${copy}`,
        time: toIso(Date.parse(event.time) + 5_000 * copy),
      })),
    );
    const all = inNewAccount(copies.flat());
    await deliver([all.slice(0, 300), all.slice(300)]);
    const ids = sql.param(all.map(({ id }) => id));
    const listed = await rows<any>(
      db,
      sql`select from outlines where call_id = any(${ids}) and cardinality(listed) > 0`,
    );
    expect(listed.length).toBeLessThanOrEqual(4);
  });
});

test("a helper call that quotes the turns is no loss of thinking, unless the conversation goes on from it", async () => {
  const chat = new Chat().turns(2);
  Object.assign(chat.stripThinking().request, { system: "Write a title.", model: "claude-haiku-5-5" });
  expect(await findingsOf(chat.say(undefined, [text("A title")]).events)).toEqual([]);
  expect(await findingsOf(chat.say().events)).toMatchObject([{ call: 3, cause: "thinking_stripped", stripped: 2 }]);
});

test("a client that sends one wrong value for every signature joins no conversations, and each gets its cause", async () => {
  const chats = [0, 1, 2].map(() => {
    const chat = new Chat().say();
    chat.messages[1].content[0].signature = "placeholder";
    return chat.say().answer();
  });
  const events = chats.flatMap((chat) => chat.events);
  await deliver(singly(events.toReversed()));
  expect(await lineagesAmong(events)).toEqual([
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
  ]);
  for (const chat of chats) {
    expect(await storedFindings(db, chat.events)).toMatchObject([{ call: 1, cause: "signature_changed" }]);
  }
});
