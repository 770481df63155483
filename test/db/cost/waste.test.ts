import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { followQueued } from "@/db/conversations/follow";
import { overridePrice, pricesOf, removeOverride } from "@/db/cost/prices";
import { readWaste } from "@/db/cost/read-waste";
import { MINUTE_MS } from "@/domain/time";
import { systemOn } from "../../support/agents";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";

const { db, traffic } = await diagnosedTraffic();
const TURNS = 8;
const CHATS = 2;
/** Each turn thinks for another length, so that the wrong blocks would give the wrong sum. */
const thinkingOn = (turn: number) => 100 + 70 * turn;
const thinkingUpTo = (turns: number) => CHATS * (100 * turns + 35 * turns * (turns - 1));

type Edit = (conversation: any, turn: number) => unknown;
const redate: Edit = ({ request }, turn) => Object.assign(request.system[1], systemOn(`day ${turn}`)[1]);

const EDITS: Record<string, Edit> = {
  "a prompt that changes on every turn": redate,
  "a tool added once": ({ request }, turn) =>
    turn === 5 && request.tools.push({ name: "new", input_schema: { type: "object" } }),
  "an old message rewritten": ({ request }, turn) =>
    turn === 6 && Object.assign(request.messages[2].content[0], { text: "[cut]" }),
  "a rolling window": ({ request }, turn) => turn >= 4 && request.messages.splice(0, 2),
};

/** Plays the same conversations, and gives the simulator's own bill for them beside the estimate. */
async function play(edit: Edit, fields: object = {}, { pauseMs = 0, live = false } = {}) {
  const { chat, sim, clock, scope, settle } = traffic();
  for (let index = 0; index < CHATS; index++) {
    const conversation = chat({ conversation: `c-${index}` }, fields);
    conversation.request.system[0].text = `Customer ${index}. ${"Follow the policy. ".repeat(1500)}`;
    for (let turn = 0; turn < TURNS; turn++) {
      if (turn > 0) edit(conversation, turn);
      if (index === 0) clock.now += pauseMs;
      sim.configure({ thinkingTokens: thinkingOn(turn) });
      const reply = { blocks: ["thinking", { type: "text", text: `${index}.${turn} ${"Answer. ".repeat(500)}` }] };
      await conversation.say(reply);
      if (live) await settle();
      if (conversation.answers.at(-1).status === 400) await conversation.stripThinking().send(reply);
    }
  }
  await settle();
  const messages: any[] = sim.exchanges.flatMap(({ message }) => message ?? []);
  const dropped = new Set(sim.exchanges.flatMap(({ verdict }) => verdict.dropped));
  const sum = (list: any[], read: (usage: any) => number) => list.reduce((total, { usage }) => total + read(usage), 0);
  return {
    waste: await readWaste(db, scope()),
    scope,
    written: sum(messages, (usage) => usage.cache_creation_input_tokens),
    lostThinking: sum(
      messages.filter(({ content }) => dropped.has(content[0].signature)),
      (usage) => usage.output_tokens_details.thinking_tokens,
    ),
  };
}

const clean = await play(() => {});

/** The estimate is within 5% of what the edit added to the bill. */
function expectCacheAsBilled({ waste, written }: typeof clean) {
  expect((waste.rewritten_cache_tokens as number) / (written - clean.written)).toBeCloseTo(1, 1);
}

test("conversations without an edit waste nothing", () => {
  expect(clean.waste).toMatchObject({ findings: 0, rewritten_cache_tokens: 0, dollars: 0 });
});

test.each(Object.keys(EDITS))("the estimate for %s matches the simulator's bill", async (name) => {
  const edited = await play(EDITS[name]);
  const { rewritten_cache_tokens, lost_thinking_tokens, dollars } = edited.waste as any;
  expectCacheAsBilled(edited);
  expect(lost_thinking_tokens).toBe(edited.lostThinking);
  expect(lost_thinking_tokens).toBeGreaterThan(0);
  const [{ price }] = (await pricesOf(db, ["claude-fable-5-1"])) as any;
  expect(dollars * 1e6).toBeCloseTo(
    rewritten_cache_tokens * (price.cache_write_5m - price.cache_read) + lost_thinking_tokens * price.output,
    0,
  );
});

test("thinking left out of several turns at once is all lost", async () => {
  const edited = await play((conversation, turn) => turn === 5 && conversation.stripThinking());
  expectCacheAsBilled(edited);
  expect(edited.waste.lost_thinking_tokens).toBe(thinkingUpTo(5));
});

test("thinking that is always left out is lost, and rewrites no cache", async () => {
  const { waste } = await play((conversation) => conversation.stripThinking());
  expect(waste).toMatchObject({ rewritten_cache_tokens: 0, lost_thinking_tokens: thinkingUpTo(TURNS - 1) });
});

test("a 400 and its retry without thinking are charged once", async () => {
  const thinking = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "error" } };
  const edited = await play((conversation, turn) => turn === 5 && redate(conversation, turn), { thinking });
  expectCacheAsBilled(edited);
  expect(edited.waste).toMatchObject({ findings: 2 * CHATS, lost_thinking_tokens: thinkingUpTo(5) });
});

test.each(["drop_block", "error"])(
  "under %s, calls diagnosed one by one cost the same as all at once",
  async (mode) => {
    const thinking = { type: "adaptive", block_binding: { prefix_mismatch_behavior: mode } };
    const { waste } = await play(redate, { thinking });
    expect(waste.rewritten_cache_tokens).toBeGreaterThan(0);
    expect((await play(redate, { thinking }, { live: true })).waste).toEqual(waste);
  },
);

const newTool = EDITS["a tool added once"];

test("a cache that had expired anyway is no waste, unless it lasts an hour", async () => {
  const quick = await play(newTool);
  const slow = await play(newTool, {}, { pauseMs: 6 * MINUTE_MS });
  const lasting = await play(newTool, { cache_control: { type: "ephemeral", ttl: "1h" } }, { pauseMs: 6 * MINUTE_MS });
  const share = ({ waste }) => waste.rewritten_cache_tokens / (quick.waste.rewritten_cache_tokens as number);
  // Only the first conversation pauses.
  expect(share(slow)).toBeCloseTo((CHATS - 1) / CHATS, 2);
  expect(share(lasting)).toBeCloseTo(1, 1);
  expect(lasting.waste.dollars).toBeGreaterThan(1.2 * (quick.waste.dollars as number));
});

test("thinking that the model still saw is not lost", async () => {
  const { waste } = await play(redate, { thinking: { type: "adaptive" } });
  expect(waste).toMatchObject({ findings: CHATS * (TURNS - 1), lost_thinking_tokens: 0 });
});

test("a model without a price shows tokens alone, until an admin gives it one", async () => {
  const model = "claude-fable-9-9";
  const { waste, scope } = await play(redate, { model });
  expect(waste).toMatchObject({ dollars: null, unpriced_models: [model] });
  await overridePrice(db, { model, cache_write_5m: 2, cache_write_1h: 3, cache_read: 1, output: 1 });
  const tokens = (waste.rewritten_cache_tokens as number) + (waste.lost_thinking_tokens as number);
  expect((await readWaste(db, scope())).dollars).toBeCloseTo(tokens / 1e6, 6);
  expect(await readWaste(db, { ...scope(), cause: "tail_kept" })).toMatchObject({ findings: 0 });
  expect(await removeOverride(db, model)).toBe(true);
  expect((await readWaste(db, scope())).dollars).toBeNull();
});

test("the price follows what each call's usage says", async () => {
  const { waste, scope } = await play(redate);
  await db.execute(sql`insert into call_settings
    select id + 1, (settings::jsonb || '{"service_tier": "batch"}')::json from call_settings`);
  await db.execute(sql`update calls set settings_id = settings_id + 1`);
  await db.execute(sql`insert into conversation_queue (key) select id from conversations`);
  await followQueued(db);
  expect((await readWaste(db, scope())).dollars).toBeCloseTo((waste.dollars as number) / 2, 9);
});
