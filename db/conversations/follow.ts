/**
 * Keeps the stored conversations up to date. A call that comes in order is added to what is kept of its running
 * conversation, and a late one to a checkpoint before it. After anything else, the conversation is made anew from its calls.
 * All three give the same, so the order of arrival cannot matter.
 */

import { sql } from "drizzle-orm";
import type { Diagnosis } from "@/diagnosis/diagnose";
import { type CallMark, inCallOrder, markOf } from "@/domain/conversations/call";
import { followOn } from "@/domain/conversations/follow";
import { groupByNames, groupCalls, type Tie, tiesOf } from "@/domain/conversations/group";
import { attemptsOf, checkpointsBefore, goOn, goOnAgain, makeAnew, type Running } from "@/domain/conversations/running";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import { type Database, type Executor, rows } from "../client";
import { type CallLink, linkOf } from "../diagnosis/links";
import { setUpLookUps } from "../diagnosis/lock";
import { transactionLock } from "../sql/locks";
import { epochMs } from "../sql/time";
import { fillAccountTotals, findEmpty } from "./account-totals";
import { among, keyOfTie, readOwners, readTies } from "./keys";
import { lastDue, queueRemakes, type Taken, takeQueued } from "./queue";
import { gatherCalls, readCalls, type StoredCall } from "./read-calls";
import { type Change, saveConversations } from "./save";

const BATCH_ENTRIES = 2_000;
/** About how many calls are read at once to make conversations anew. */
const REMADE_AT_ONCE = 20_000;
/** A longer conversation is made anew at most once in so many milliseconds as it has calls, which bounds its cost. */
const LONG_CONVERSATION = 1_000;

/** What a conversation keeps while it waits to be made anew. */
const UNSETTLED = { charged: [], ledgers: undefined, checkpoints: [] };

/** Every change of conversations holds it. It is the diagnosis's, since they must agree with its links and findings. */
export async function lockConversations(tx: Executor): Promise<void> {
  await tx.execute(transactionLock("diagnosis"));
  await setUpLookUps(tx);
}

type Kept = Running & { id: string; remadeAt: number };

async function readRunning(tx: Executor, ids: Iterable<string>): Promise<Map<string, Kept>> {
  const found = await rows<{ id: string; conversation: string; remadeAt: number }>(
    tx,
    sql`select conversation_id as id, conversation, ${epochMs("remade_at")} as "remadeAt"
      from running_conversations where ${among("conversation_id", ids)}`,
  );
  return new Map(found.map(({ id, conversation, remadeAt }) => [id, { ...JSON.parse(conversation), id, remadeAt }]));
}

function wholeOf(calls: StoredCall[]): Change {
  const id = keyOfTie(tiesOf(calls[0] as StoredCall)[0] as Tie);
  return { ...makeAnew(calls), id, calls, remadeAt: Date.now() };
}

/** The news of one conversation, or of several that they join. */
interface News {
  calls: StoredCall[];
  remakes: Taken["remakes"];
  /** The stored conversations. */
  ids: string[];
}

function sortNews(calls: StoredCall[], remakes: Taken["remakes"], owners: Map<string, string>): News[] {
  const items = [
    ...calls.map((call) => ({ call, keys: tiesOf(call).map(keyOfTie) })),
    ...remakes.map((remake) => ({ remake, keys: [remake.key] })),
  ].map((item) => ({ ...item, ids: item.keys.flatMap((key) => owners.get(key) ?? []) }));
  return groupByNames(items, ({ keys, ids }) => [...keys, ...ids]).map((group) => ({
    calls: group.flatMap((item) => ("call" in item ? item.call : [])),
    remakes: group.flatMap((item) => ("remake" in item ? item.remake : [])),
    ids: [...new Set(group.flatMap(({ ids }) => ids))],
  }));
}

/** Makes anew every conversation that these news touch, and any that those are now tied to. */
async function remake(tx: Executor, news: readonly News[]): Promise<void> {
  const owners = new Map<string, string>();
  const ids = new Set<string>();
  async function tiesOfStored(more: Iterable<string>): Promise<Tie[]> {
    return readTies(
      tx,
      [...more].filter((id) => !ids.has(id) && ids.add(id)),
    );
  }
  // A key that is no stored label's may be a new history's.
  const histories = news.flatMap(({ remakes }) => remakes.map(({ key }) => Number(key))).filter(Number.isSafeInteger);
  const stored = await tiesOfStored(news.flatMap((each) => each.ids));
  const seeds = [...news.flatMap(({ calls }) => calls.flatMap(tiesOf)), ...histories, ...stored];
  const calls = await gatherCalls(tx, seeds, {
    more: async (ties) => {
      const found = await readOwners(tx, ties.map(keyOfTie));
      for (const [key, id] of found) owners.set(key, id);
      return tiesOfStored(found.values());
    },
  });
  await saveConversations(tx, groupCalls(calls).map(wholeOf), { ids: [...ids], owners, isReplaced: true });
}

async function remakeInParts(tx: Executor, news: readonly News[]): Promise<void> {
  if (news.length === 0) return;
  const found = await rows<{ id: string; turns: number }>(
    tx,
    sql`select id, turns from conversations where ${among(
      "id",
      news.flatMap(({ ids }) => ids),
    )}`,
  );
  const turns = new Map(found.map((row) => [row.id, row.turns]));
  let [part, size]: [News[], number] = [[], 0];
  for (const each of news) {
    part.push(each);
    size += each.ids.reduce((sum, id) => sum + (turns.get(id) ?? 0), each.calls.length);
    if (size < REMADE_AT_ONCE && each !== news.at(-1)) continue;
    await remake(tx, part);
    [part, size] = [[], 0];
  }
}

function appended(kept: Kept, { calls, remakes }: News): Change | undefined {
  const next = remakes.length === 0 && goOn(kept, calls);
  return next ? { ...kept, ...next, calls } : undefined;
}

/** Goes back to a checkpoint before all the news, and on again through the calls since. */
async function resumed(tx: Executor, kept: Kept, news: News): Promise<Change | undefined> {
  const revised = news.remakes.flatMap(({ from }) => from ?? []);
  const checkpoints = checkpointsBefore(kept, [...news.calls, ...revised]);
  const checkpoint = checkpoints.at(-1);
  if (!checkpoint || revised.length < news.remakes.length) return undefined;
  const { lastCall } = checkpoint.conversation;
  const ties = [...(await readTies(tx, [kept.id])), ...news.calls.flatMap(tiesOf)];
  const recent = await gatherCalls(tx, ties, { since: lastCall.time });
  const calls = recent.filter((call) => inCallOrder(call, lastCall) > 0);
  const next = goOnAgain(checkpoints, kept, calls);
  return next && { ...kept, ...next, calls };
}

/** Run it under the lock. `links` are those of the calls that are known already. */
async function takeIn(tx: Executor, taken: Taken, links: readonly CallLink[] = []): Promise<void> {
  const calls = await readCalls(tx, taken.calls, links);
  const owners = await readOwners(
    tx,
    new Set([...calls.flatMap(tiesOf).map(keyOfTie), ...taken.remakes.map(({ key }) => key)]),
  );
  const running = await readRunning(tx, new Set(owners.values()));
  const [changes, toRemake, putOff]: [Change[], News[], Parameters<typeof queueRemakes>[1][number][]] = [[], [], []];
  for (const news of sortNews(calls, taken.remakes, owners)) {
    const [id, other] = news.ids;
    const kept = id && !other ? running.get(id) : undefined;
    const next = kept && (appended(kept, news) ?? (await resumed(tx, kept, news)));
    const dueAt = (kept?.remadeAt ?? 0) + attemptsOf(kept);
    const mayWait =
      attemptsOf(kept) > LONG_CONVERSATION && dueAt > Date.now() && !news.remakes.some(({ isUrgent }) => isUrgent);
    if (next) changes.push(next);
    else if (!id && news.remakes.length === 0) changes.push(wholeOf(news.calls));
    else if (kept && mayWait) {
      for (const { key } of [{ key: kept.id }, ...news.remakes]) putOff.push({ key, dueAt });
      changes.push({ ...kept, ...followOn(kept.conversation, news.calls), ...UNSETTLED, calls: news.calls });
    } else toRemake.push(news);
  }
  const ids = changes.map(({ id }) => id).filter((id) => running.has(id));
  await saveConversations(tx, changes, { ids, owners, isReplaced: false });
  await queueRemakes(tx, putOff);
  await remakeInParts(tx, toRemake);
}

/** Run it last in the transaction that stores a diagnosis, so that findings and conversations are never seen apart. */
export function followDiagnosis(tx: Executor, { diagnosed, unreadable }: Diagnosis): Promise<void> {
  const links = diagnosed.flatMap(({ call, storedIn }) => (storedIn === undefined ? linkOf(call) : []));
  const revised = new Map<number, CallMark | undefined>();
  for (const { call, storedIn } of diagnosed) {
    if (storedIn === undefined) continue;
    if (storedIn !== call.lineage) revised.set(storedIn, undefined).set(call.lineage, undefined);
    else if (!revised.has(storedIn)) revised.set(storedIn, markOf(call));
  }
  const remakes = [...revised].map(([history, from]) => ({ key: keyOfTie(history), isUrgent: false, from }));
  return takeIn(tx, { calls: [...links, ...unreadable], remakes }, links);
}

/** Gives how many entries it took. */
async function followBatch(tx: Executor, until: string): Promise<number> {
  await lockConversations(tx);
  const taken = await takeQueued(tx, until, BATCH_ENTRIES);
  await takeIn(tx, taken);
  return taken.calls.length + taken.remakes.length;
}

/** Takes in all that is queued now. */
export async function followQueued(db: Database): Promise<void> {
  const until = await lastDue(db);
  if (until === undefined) return;
  while ((await db.transaction((tx) => followBatch(tx, until))) === BATCH_ENTRIES);
}

/** Fills the empty rows of `account_totals` for which a condition holds. By default, those of the days that are over. */
export async function totalAccounts(
  db: Database,
  condition = sql`time < ${toIso(floorTo(Date.now(), DAY_MS))}`,
  stopping?: AbortSignal,
): Promise<void> {
  for (const days of await findEmpty(db, condition)) {
    if (stopping?.aborted) return;
    await db.transaction(async (tx) => {
      await lockConversations(tx);
      await fillAccountTotals(tx, days);
    });
  }
}
