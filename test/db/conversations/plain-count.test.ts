/** Messy traffic, late events and erasures: every figure must equal a plain count of what the script did. */
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { listConversations } from "@/api/conversations/select";
import { storeBreakdowns } from "@/db/breakdowns/store";
import { readSwallowedText } from "@/db/calls/read-swallowed";
import { listCauses } from "@/db/causes/list-causes";
import { totalAccounts } from "@/db/conversations/follow";
import { among } from "@/db/conversations/keys";
import { readPage, selectConversations } from "@/db/conversations/list-conversations";
import { getReadiness } from "@/db/conversations/readiness";
import { eraseAccount, eraseUser } from "@/db/erasure";
import { countImpact, listReached } from "@/db/incidents/affected";
import { compareReleases } from "@/db/releases/compare-releases";
import { diagnoseQueued } from "@/diagnosis/worker";
import { CONVERSATION_VIEWS } from "@/domain/conversations/conversation";
import { VERDICTS } from "@/domain/conversations/readiness";
import { DAY_MS, HOUR_MS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { storeEvents } from "../../support/events";
import { seeded } from "../../support/random";
import { tablesHolding } from "../../support/stored-text";
import { ACCOUNTS, type Played, playMess, RELEASES, SERVICES } from "./mess";

const SEEDS = (process.env.MESS_SEEDS ?? "1").split(",").map(Number);
const START = Date.now() - 5 * DAY_MS;

const countBy = <Item>(items: Item[], name: (item: Item) => unknown) =>
  items.reduce((counts, item) => Object.assign(counts, { [`${name(item)}`]: (counts[`${name(item)}`] ?? 0) + 1 }), {});

const has = (filters: object, labels: object) =>
  Object.entries(filters).every(([label, values]) => values.includes(labels[label]));
const within = ({ from, to }, time: number) => time >= from && time < to;

function randomScope(random: ReturnType<typeof seeded>) {
  const step = random.pick([1, HOUR_MS, DAY_MS]);
  const [from = 0, to = 0] = [0, 0]
    .map(() => Math.round((START + (random.next() * 6 - 1) * DAY_MS) / step) * step)
    .sort();
  const choices = { account: ACCOUNTS, service: SERVICES, release: RELEASES };
  const filters = Object.entries(choices).flatMap(([label, values]) =>
    random.chance(0.3) ? [[label, [random.pick(values)]]] : [],
  );
  return { from, to, filters: Object.fromEntries(filters) };
}

async function wholeList(db, query: object) {
  const list = await listConversations(db, { ...(query as any), limit: 1_000 });
  expect(list.rows).toHaveLength(list.total);
  return list.rows;
}

const firstCalls = (listed: any[]) => listed.map((each) => each.first_call?.id ?? each.turns[0].id).sort();

async function expectConversations(db, all: Played[], scope) {
  const underWay = all.filter(
    ({ turns }) =>
      scope.from < scope.to &&
      turns.some(({ at }) => at < scope.to) &&
      turns.some(({ at }) => at >= scope.from) &&
      turns.some((turn) => has(scope.filters, turn)),
  );
  const { counts } = await listConversations(db, scope);
  for (const show of CONVERSATION_VIEWS) {
    const wanted = underWay.filter(({ views }) => views.includes(show));
    expect(counts[show], show).toBe(wanted.length);
    expect(firstCalls(await wholeList(db, { ...scope, show }))).toEqual(firstCalls(wanted));
  }
  const told = (await wholeList(db, scope)).map((row) => [
    row.first_call.id,
    row.state,
    row.attempts,
    row.helper_calls,
  ]);
  expect(told.sort()).toEqual(
    underWay
      .map((each) => [each.turns[0].id, each.state, each.events.length, each.events.length - each.turns.length])
      .sort(),
  );

  const { rows } = await getReadiness(db, scope);
  for (const service of SERVICES.filter((name) => scope.filters.service?.includes(name) ?? true)) {
    for (const verdict of VERDICTS) {
      const wanted = underWay.filter((each) => each.turns[0].service === service && each.verdict === verdict);
      expect(rows.find((row) => row.service === service)?.verdicts[verdict] ?? 0, `${service} ${verdict}`).toBe(
        wanted.length,
      );
      const listed = await wholeList(db, { ...scope, filters: { ...scope.filters, service: [service] }, verdict });
      expect(firstCalls(listed)).toEqual(firstCalls(wanted));
    }
  }
}

async function expectCauses(db, all: Played[], scope) {
  const { rows } = await listCauses(db, scope);
  const found = all.flatMap((each) =>
    each.turns
      .filter((turn) => turn.cause && within(scope, turn.at) && has(scope.filters, turn))
      .map((turn) => ({ ...turn, each })),
  );
  const names = Object.keys(countBy(found, ({ service, cause }) => `${service} ${cause}`));
  expect(rows.map(({ service, cause }) => `${service} ${cause}`).sort()).toEqual(names.sort());
  for (const { environment, service, cause, path, conversations } of rows) {
    const wanted = [
      ...new Set(found.filter((turn) => turn.service === service && turn.cause === cause).map(({ each }) => each)),
    ];
    const own = { ...scope, filters: { ...scope.filters, service: [service] } };
    expect(conversations).toBe(wanted.length);
    expect(firstCalls(await wholeList(db, { ...own, cause, path: path ?? undefined }))).toEqual(firstCalls(wanted));
    const key = { environment, service, cause, path };
    const reach = { fault: { cause: key }, cause: key, scope: own, without: [] };
    const reached = await selectConversations(
      db,
      { from: 0, to: 1, filters: {} },
      among("id", await listReached(db, reach)),
    );
    expect(firstCalls((await readPage(db, reached, { limit: 1_000 })).rows)).toEqual(firstCalls(wanted));
    expect(await countImpact(db, reach)).toMatchObject({
      conversations,
      accounts: new Set(wanted.map(({ turns }) => turns[0].account)).size,
    });
  }
}

async function expectSwallowed(db, all: Played[], scope) {
  const calls = all
    .flatMap(({ events }) => events)
    .filter((event) => within(scope, Date.parse(event.time)) && has(scope.filters, event));
  const { displays, tools } = await readSwallowedText(db, scope);
  const answered = calls.filter(({ status, error }) => status === 200 || error?.kind === "prefix_binding");
  expect(Object.fromEntries(displays.rows.map(({ display, calls }) => [display, calls]))).toEqual(
    countBy(answered, ({ thinking }) => thinking?.display ?? null),
  );
  const swallowed = answered.filter(({ content }) => content?.length === 3);
  expect(Object.fromEntries(tools.rows.map(({ tool, swallowed }) => [tool, swallowed]))).toEqual(
    countBy(swallowed, ({ content }) => content[2].name),
  );
}

async function expectReleases(db, all: Played[]) {
  for (const service of SERVICES) {
    for (const release of RELEASES) {
      const begun = all.filter(
        ({ turns }) => turns.length > 1 && has({ service: [service], release: [release] }, turns[0]),
      );
      const query = { service, release, environment: "production", tolerance: 0.05 };
      const compared = await compareReleases(db, query, "");
      // The range holds none of them.
      const scope = {
        from: 0,
        to: 1,
        filters: { environment: ["production"], service: [service], release: [release] },
      };
      for (const [releaseCount, wanted] of Object.entries({
        conversations: begun,
        affected: begun.filter(({ state }) => state !== "intact"),
        refused: begun.filter(({ verdict }) => verdict === "rejected_today"),
      })) {
        expect(compared.release[releaseCount]).toBe(wanted.length);
        expect(firstCalls(await wholeList(db, { ...scope, releaseCount }))).toEqual(firstCalls(wanted));
      }
      for (const { cause, path, conversations } of compared.causes) {
        const wanted = begun.filter(({ turns }) => turns.some((turn) => turn.cause === cause));
        expect(conversations).toBe(wanted.length);
        const listed = await wholeList(db, { ...scope, releaseCount: "conversations", cause, path: path ?? undefined });
        expect(firstCalls(listed)).toEqual(firstCalls(wanted));
      }
    }
  }
}

/** Some days of each account are then read from its totals, and some from its conversations. */
async function totalSomeDays(db) {
  await totalAccounts(db, sql`hashtext(account || time) % 2 = 0`);
  expect(await db.execute(sql`select distinct packed is null from account_totals`)).toHaveLength(2);
}

test.each(SEEDS)(
  "seed %i: every figure equals a plain count, and leads to a list of just that many",
  async (seed) => {
    const { db } = await freshDatabase();
    const random = seeded(seed);
    let all = await playMess(random, START, 240);
    expect(Object.keys(countBy(all, ({ state }) => state)).sort()).toEqual([
      "broken",
      "intact",
      "recovered",
      "stripped",
      "stuck",
    ]);
    async function expectAll() {
      const scopes = [
        { from: 0, to: Date.now(), filters: {} },
        { from: START + 0.3 * DAY_MS, to: START + 3.3 * DAY_MS, filters: { account: ACCOUNTS } },
        ...Array.from({ length: 5 }, () => randomScope(random)),
      ];
      for (const scope of scopes)
        for (const check of [expectConversations, expectCauses, expectSwallowed]) await check(db, all, scope);
      await expectReleases(db, all);
    }

    // Every conversation runs across the batches. A fifth of the events come late, some after their hour was stored.
    const batches = Array.from({ length: 8 }, (): object[] => []);
    for (const { events } of all) {
      for (const [at, event] of events.entries())
        batches[Math.min(7, Math.floor(at / 2) + (random.chance(0.2) ? 1 + random.below(5) : 0))]?.push(event);
    }
    for (const [at, batch] of batches.entries()) {
      await storeEvents(db, batch);
      await diagnoseQueued(db);
      if (at === 5) await storeBreakdowns(db, Date.now());
      if (at === 1) await totalSomeDays(db);
    }
    await expectAll();

    // A colleague who joined some conversations for their last turn, a user with whole ones, and an account.
    await storeBreakdowns(db, Date.now());
    await totalAccounts(db);
    for (const user of ["colleague", "user-1"]) expect(await eraseUser(db, user)).toBeGreaterThan(0);
    await eraseAccount(db, ACCOUNTS[0] as string);
    const stays = ({ user, account }) => user !== "colleague" && user !== "user-1" && account !== ACCOUNTS[0];
    all = all
      .map((each) => ({ ...each, turns: each.turns.filter(stays), events: each.events.filter(stays) }))
      .filter(({ turns }) => turns.length > 0);
    expect(await tablesHolding(db, ACCOUNTS[0] as string)).toEqual([]);
    await expectAll();
  },
  300_000,
);
