import { sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { exportConversations } from "@/api/conversations/export";
import { listConversations } from "@/api/conversations/select";
import { totalAccounts } from "@/db/conversations/follow";
import { getReadiness } from "@/db/conversations/readiness";
import { applyRetention } from "@/db/retention/apply";
import { diagnoseQueued } from "@/diagnosis/worker";
import { conversationsQuerySchema } from "@/domain/conversations/query";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";
import { event, storeEvents } from "../../support/events";
import { tablesHolding } from "../../support/stored-text";

const { db, traffic } = await diagnosedTraffic();
const STRICT = { model: "claude-opus-5-6", thinking: { type: "adaptive" } };
const REFUSED = { status: 400, error: { kind: "prefix_binding" } };

/** Stores conversations without outlines, each a list of its calls' fields. */
async function store(t: ReturnType<typeof traffic>, conversations: object[][], name = "c") {
  const events = conversations.flatMap((calls, index) =>
    calls.map((fields) =>
      event({ environment: t.environment, conversation: `${name}-${index}`, time: ++t.clock.now, ...fields }),
    ),
  );
  await storeEvents(db, events);
  await diagnoseQueued(db);
}

it("a search lists a call that is in no conversation in the views of its state, and counts it apart", async () => {
  const t = traffic();
  const alone = { conversation: undefined, user: "u-alone" };
  await store(t, [[{ ...alone, ...REFUSED }], [alone], [{ user: "u-alone" }]]);
  const search = (show) => listConversations(db, { ...t.scope(), search: "u-alone", show });
  expect(await search("all")).toMatchObject({ total: 3, unlinked_calls: 2 });
  expect(await search("stuck")).toMatchObject({ total: 1, unlinked_calls: 1, rows: [{ state: "stuck" }] });
  expect(await search("silent")).toMatchObject({ total: 0, rows: [] });
});

it("a search for a user without labels finds the stuck conversation behind 100 later calls", async () => {
  const t = traffic();
  const labels: any = { user: "u-stuck" };
  const stuck = await t.brokenChat(labels, STRICT);
  for (let chats = 0; chats < 10; chats++) await t.chat(labels).turns(10);
  await t.settle();
  const { rows, total } = await listConversations(db, { ...t.scope(), from: 0, to: 1, search: "u-stuck" });
  expect([total, rows.length]).toEqual([11, 11]);
  expect(rows.at(-1)).toMatchObject({ state: "stuck", matched_call: { id: stuck.answers[2].requestID } });
});

it("a search obeys the filters", async () => {
  const t = traffic();
  for (const account of ["acme", "globex"]) await t.chat({ account, conversation: "shared-name" }).turns(2);
  await t.settle();
  const search = (filters: object) => listConversations(db, { ...t.scope(filters), search: "shared-name" });
  expect(await search({ account: ["globex"] })).toMatchObject({ total: 1, rows: [{ account: "globex" }] });
  expect((await search({})).total).toBe(2);
  expect(await search({ service: ["another"] })).toMatchObject({ total: 0, rows: [] });
});

it("three stuck conversations are found behind 600 that recovered, on every page", async () => {
  const t = traffic();
  await store(t, [...Array(3).fill([{}, REFUSED]), ...Array(600).fill([{}, REFUSED, {}])]);
  const stuck = await listConversations(db, { ...t.scope(), show: "stuck" });
  expect(stuck).toMatchObject({ total: 3, next_cursor: null, counts: { all: 603, broken: 603, stuck: 3, silent: 0 } });
  expect(stuck.rows.map(({ label }) => label)).toEqual(["c-2", "c-1", "c-0"]);
  expect((await getReadiness(db, t.scope())).rows).toMatchObject([
    { conversations: 603, verdicts: { rejected_today: 603 } },
  ]);
});

it("a cursor leads through conversations that end at one time, and an export holds them all", async () => {
  const t = traffic();
  await store(t, Array(1_030).fill([{ time: t.clock.now, account: "=cmd" }]));
  const query = { from: toIso(t.scope().from), to: toIso(t.scope().to), environment: t.environment, limit: 400 };
  const labels: unknown[] = [];
  let cursor: string | null | undefined;
  while (cursor !== null) {
    const page = await listConversations(db, conversationsQuerySchema.parse({ ...query, cursor }));
    expect(page.total).toBe(1_030);
    labels.push(...page.rows.map(({ label }) => label));
    cursor = page.next_cursor;
  }
  expect(new Set(labels).size).toBe(1_030);
  const [header, ...lines] = (await (await exportConversations(db, t.scope(), "csv")).text()).trim().split("\n");
  expect(header).toContain("label,first_call,first_time,last_time,state,cause,account,");
  expect(lines.map((line) => line.split(",")[0])).toEqual(labels);
  expect(lines[0]).toContain(",not_reported,,'=cmd,");
  for (const bad of ["x", "1_99999999999999999999", "1_9999999999999999999"]) {
    expect(conversationsQuerySchema.safeParse({ ...query, cursor: bad }).error?.message).toContain("next_cursor");
  }
});

it.each(["never", "before", "after"])(
  "a conversation that is handed to another account is one, and is found under each, if their totals are filled %s",
  async (totalled) => {
    const t = traffic();
    const [first, second] = [`first-${totalled}`, `second-${totalled}`];
    await store(t, [[{ account: first }], [{ account: second }]]);
    const chat = await t.chat({ account: first, conversation: "handed" }).turns(2);
    await t.settle();
    if (totalled === "before") await totalAccounts(db, sql`true`);
    Object.assign(chat.labels, { account: second, conversation: "other" });
    await chat.turns(2);
    await t.settle();
    if (totalled === "after") await totalAccounts(db, sql`true`);
    const days = { from: t.scope().from - 3 * DAY_MS, to: t.scope().to + 3 * DAY_MS };
    for (const account of [[], [first], [second], [first, second]]) {
      const list = await listConversations(db, { ...t.scope({ account }), ...days });
      expect([list.total, list.rows.length]).toEqual(account.length === 1 ? [2, 2] : [3, 3]);
      expect(list.rows[0]).toMatchObject({ label: "handed", attempts: 4 });
    }
    const within = { services: null, accounts: [second] };
    const own = await listConversations(db, { ...t.scope({ account: [second] }), ...days, within });
    expect(own).toMatchObject({ total: 2, rows: [{ label: "other", attempts: 2 }, { attempts: 1 }] });
  },
);

it("a conversation that goes on days later changes its account's totals, and leaves them filled", async () => {
  const t = traffic();
  const [account, day] = ["resuming", floorTo(Date.now(), DAY_MS) - 3 * DAY_MS];
  await store(t, [[{ account, time: day }], [{ account, time: day + 1 }]]);
  await totalAccounts(db);
  await store(t, [[{ account, time: day + DAY_MS, ...REFUSED }]]);
  const rows = await db.execute(
    sql`select packed is null as empty from account_totals where account = ${account} order by time`,
  );
  expect([...rows]).toEqual([{ empty: false }, { empty: true }]);
  const countsFrom = async (from: number) =>
    (await listConversations(db, { ...t.scope({ account: [account] }), from, to: day + 2 * DAY_MS })).counts;
  expect(await countsFrom(day)).toMatchObject({ all: 2, stuck: 1 });
  expect(await countsFrom(day + DAY_MS)).toMatchObject({ all: 1, stuck: 1 });
});

it("a long conversation takes a late call at once, and is made anew when its wait is over", async () => {
  const t = traffic();
  const early = t.clock.now;
  await store(t, [[...Array(1_100).fill({}), REFUSED]]);
  await store(t, [[{ time: early }]]);
  const row = async () => {
    await diagnoseQueued(db);
    return (await listConversations(db, t.scope())).rows[0];
  };
  expect((await row())?.attempts).toBe(1_102);
  await expect
    .poll(row, { timeout: 30_000 })
    .toMatchObject({ attempts: 1_102, state: "stuck", first_call: { time: toIso(early) } });
});

it("a conversation goes with its outlines, or with its calls if it has a label", async () => {
  const t = traffic();
  t.clock.now -= 40 * DAY_MS;
  const scope = { ...t.scope(), from: t.clock.now };
  await t.brokenChat({ service: "expiring" });
  await t.brokenChat({ service: "expiring", conversation: "kept-longer" });
  await t.settle();
  const listedAfter = async (calls: number) => {
    await applyRetention(db, { calls, outlines: 30, rollups: 730 });
    const { rows, total } = await listConversations(db, scope);
    return [total, ...rows.map(({ label }) => label)];
  };
  expect(await listedAfter(90)).toEqual([1, "kept-longer"]);
  expect(await listedAfter(30)).toEqual([0]);
  expect(await tablesHolding(db, "kept-longer")).toEqual(["findings"]);
  expect((await tablesHolding(db, "expiring")).sort()).toEqual(["findings", "sources"]);
});
