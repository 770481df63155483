import { describe, expect, it } from "vitest";
import { listConversations } from "@/api/conversations/select";
import { causeHistories } from "@/db/causes/cause-history";
import { setCauseStatus } from "@/db/causes/status";
import { readPage, selectConversations } from "@/db/conversations/list-conversations";
import { getReadiness } from "@/db/conversations/readiness";
import { readLongestRuns } from "@/db/conversations/silent-runs";
import { listRemovalHints } from "@/db/diagnosis/removal-hints";
import { type Limit, narrow } from "@/domain/access/limit";
import type { Cursor } from "@/domain/conversations/query";
import { DAY_MS, MINUTE_MS, toIso } from "@/domain/time";
import { entry } from "../../support/events";
import { startWorld } from "./world";

const { db, agents, ingest, settle, REJECT } = await startWorld();
const OWN = { service: "support", account: "acme" };
const scope = (environment: string, within?: Limit) => ({
  ...{ from: Date.now() - 7 * DAY_MS, to: Date.now() },
  ...{ filters: narrow({ environment: [environment] }, within), within },
});

describe.each([
  ["services", { services: ["support"] }, { ...OWN, service: "billing" }],
  ["accounts", { accounts: ["acme"] }, { ...OWN, account: "globex" }],
])("a reader limited to %s", (name, within, other) => {
  it("pages through conversations by their own last turn in each", async () => {
    const environment = `order-${name}`;
    const chats = [];
    for (let at = 0; at < 6; at++) chats.push(await agents.chat({ ...OWN, environment, user: name }).turns(2));
    for (const at of [3, 1, 0]) {
      chats[at].labels = { ...other, environment };
      await chats[at].say();
    }
    await settle();
    const selection = await selectConversations(db, { ...scope(environment, within), search: name });
    for (const limit of [1, 2, 6]) {
      const listed = [];
      let cursor: Cursor | undefined;
      do {
        const { rows, next } = await readPage(db, selection, { cursor, limit });
        if (next) expect(toIso(next.time)).toBe(rows.at(-1).last_time);
        listed.push(...rows.map(({ first_call }) => first_call.id));
        cursor = next;
      } while (cursor);
      expect(listed).toEqual(chats.map(({ answers }) => answers[0].id).reverse());
    }
  });

  it("finds a conversation only in the ranges of their own turns, in the state that those give", async () => {
    const environment = `range-${name}`;
    const chat = agents.chat({}, { thinking: REJECT });
    const starts = [];
    for (const labels of [other, OWN, other]) {
      agents.clock.now += 20 * MINUTE_MS;
      starts.push(agents.clock.now);
      chat.labels = { ...labels, environment, release: "1.0" };
      await chat.turns(2);
      if (labels !== OWN) continue;
      await chat.redate();
      chat.stripThinking();
    }
    await settle();
    const seen = async (limit: Limit | undefined, from: number, to: number) => {
      const asked = { ...scope(environment, limit), from, to };
      const { rows, total, counts } = await listConversations(db, asked);
      const ready = (await getReadiness(db, asked)).rows.find(({ service }) => service === OWN.service);
      expect([total, counts.all, ready?.conversations ?? 0]).toEqual(Array(3).fill(rows.length));
      expect(counts.stuck).toBe(rows.filter(({ state }) => state === "stuck").length);
      return rows.map(({ state, attempts }) => `${state} ${attempts}`);
    };
    const [before, own, after] = starts;
    for (const [from, to] of [
      [0, own],
      [before, own],
      [after, after + DAY_MS],
    ]) {
      expect(await seen(undefined, from, to)).toEqual(["recovered 7"]);
      expect(await seen(within, from, to)).toEqual([]);
    }
    for (const [from, to] of [
      [0, Date.now()],
      [own, after],
      [own + 3_000, after + 1_500],
    ]) {
      expect(await seen(within, from, to)).toEqual(["stuck 3"]);
    }
  });

  it("gets their own part of a silent run that began with others", async () => {
    const environment = `silent-${name}`;
    const chat = agents.chat();
    for (const labels of [other, other, OWN, OWN, OWN]) {
      chat.labels = { ...labels, environment, release: "1.0" };
      await chat.say({ blocks: ["thinking", "thinking", "tool_use"] });
    }
    await settle();
    expect(await readLongestRuns(db, scope(environment))).toMatchObject([{ calls: 5 }]);
    const { id } = chat.answers[2];
    expect(await readLongestRuns(db, scope(environment, within))).toMatchObject([
      { calls: 3, conversation: id, first: { id, number: 1 } },
    ]);
  });

  it("gets the hints of their own calls in a history that was handed back and forth", async () => {
    const environment = `hints-${name}`;
    const stripped = (turn: any) => ({ ...turn, content: turn.content.filter(({ type }) => type !== "thinking") });
    agents.sim.configure({ rewrite: (request) => ({ ...request, messages: request.messages.map(stripped) }) });
    const chat = agents.chat();
    for (const labels of [other, other, OWN, OWN, OWN, other]) {
      chat.labels = { ...labels, environment, release: "1.0" };
      await chat.say({ blocks: [...Array(8).fill("thinking"), "tool_use"] });
    }
    agents.sim.configure({ rewrite: (request) => request });
    await settle();
    expect(await listRemovalHints(db, scope(environment))).toMatchObject([{ calls: 5 }]);
    expect(await listRemovalHints(db, scope(environment, within))).toMatchObject([
      { conversations: 1, calls: 2, latest: { id: chat.answers[4].id } },
    ]);
  });

  it("learns only from their own calls that a model checks", async () => {
    const environment = `model-${name}`;
    const call = (id: string, fields: object) => ({
      ...{ id: `${name}-${id}`, time: ++agents.clock.now, model: `model-${name}`, environment },
      ...{ conversation: id[0], input_transformations: [], ...fields },
    });
    await ingest.post([call("a1", OWN), call("a2", OWN), call("b", { ...other, input_transformations: [entry()] })]);
    await settle();
    const verdicts = async (limit?: Limit) => {
      const filters = narrow({ environment: [environment] }, within);
      return (await getReadiness(db, { ...scope(environment, limit), filters })).rows[0].verdicts;
    };
    expect(await verdicts()).toMatchObject({ ready: 1, cannot_tell: 0 });
    expect(await verdicts(within)).toMatchObject({ ready: 0, cannot_tell: 1 });
  });
});

it("a 400 is over for a team once any of its own services is answered, whoever else took part", async () => {
  const environment = "three-services";
  const chat = await agents.chat({ ...OWN, service: "billing", environment }, { thinking: REJECT }).turns(2);
  chat.labels.service = "support";
  await chat.redate();
  chat.labels.service = "search";
  await chat.stripThinking().say();
  await settle();
  const stuck = async (...services: string[]) => {
    const { rows, counts } = await listConversations(db, scope(environment, { services }));
    return [rows[0].state, counts.stuck];
  };
  expect(await stuck("support", "search")).toEqual(["recovered", 0]);
  expect(await stuck("support", "billing")).toEqual(["stuck", 1]);
});

describe("a cause's status under a limit on accounts", () => {
  const within = { accounts: ["acme"] };
  const keyIn = (environment: string) =>
    ({ environment, service: "support", cause: "system_rerendered", path: "system.1" }) as const;

  it("is not reopened by another account's finding", async () => {
    const environment = "reopened";
    const thinking = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "error" } };
    await agents.brokenChat({ ...OWN, environment }, { thinking });
    await settle();
    await setCauseStatus(db, { key: keyIn(environment), status: "resolved", since: ++agents.clock.now });
    await agents.brokenChat({ ...OWN, account: "globex", environment }, { thinking });
    await settle();
    const [whole] = (await getReadiness(db, scope(environment))).rows;
    expect(whole).toMatchObject({ leading_cause: keyIn(environment), marked_cause: null });
    const [own] = (await getReadiness(db, scope(environment, within))).rows;
    expect(own).toMatchObject({ leading_cause: null, marked_cause: { status: "resolved" } });
  });

  it("does not show that the fix serves another account", async () => {
    const environment = "rollout";
    const key = keyIn(environment);
    const [old, fixed] = [
      { ...OWN, environment },
      { ...OWN, account: "globex", environment, release: "2.0" },
    ];
    await agents.brokenChat(old);
    await agents.chat(fixed).say();
    await settle();
    await setCauseStatus(db, { key, status: "resolved", release: "2.0" });
    agents.clock.now += 3 * 3_600_000;
    await agents.chat(fixed).say();
    await agents.brokenChat(old);
    await settle();
    expect(await causeHistories(db, [key])).toMatchObject([{ status: "resolved" }]);
    expect(await causeHistories(db, [key], within)).toMatchObject([{ status: "reopened" }]);
  });
});

it("a reader limited to accounts learns that a cause recurs, but not since which release", async () => {
  const key = { environment: "recurs", service: "support", cause: "system_rerendered", path: "system.1" } as const;
  await agents.brokenChat({ ...OWN, environment: key.environment, release: "1.0" });
  await settle();
  const [whole] = await causeHistories(db, [key]);
  expect(whole).toMatchObject({ since_release: "1.0", recurring_since: expect.any(String) });
  expect(await causeHistories(db, [key], { accounts: ["acme"] })).toEqual([{ ...whole, since_release: null }]);
});
