/**
 * Keeps the stored conversations up to date. A call that comes in order is added to what is kept of its running
 * conversation. After anything else, the conversation is made anew from its calls, so the order of arrival cannot matter.
 */

import { sql } from "drizzle-orm";
import type { Diagnosis } from "@/diagnosis/diagnose";
import { type Conversation, canFollowOn, follow, followOn } from "@/domain/conversations/follow";
import { groupByNames, groupCalls, type Tie, tiesOf } from "@/domain/conversations/group";
import { costsOf, costsOn, type Ledger } from "@/domain/cost/ledger";
import { type Database, type Executor, rows } from "../client";
import { type CallLink, linkOf } from "../diagnosis/links";
import { setUpLookUps } from "../diagnosis/lock";
import { transactionLock } from "../sql/locks";
import { epochMs } from "../sql/time";
import { among, keyOfTie, readOwners, readTies } from "./keys";
import { lastDue, queueRemakes, type Taken, takeQueued } from "./queue";
import { gatherCalls, readCalls, type StoredCall } from "./read-calls";
import { type Change, saveConversations } from "./save";
import { addAccountTotals, grownAccounts } from "./update-totals";

const BATCH_ENTRIES = 2_000;
/** About how many calls are read at once to make conversations anew. */
const REMADE_AT_ONCE = 20_000;
/** A longer conversation is made anew at most once in so many milliseconds as it has calls, which bounds its cost. */
const LONG_CONVERSATION = 1_000;

/** Every change of conversations holds it. It is the diagnosis's, since they must agree with its links and findings. */
export async function lockConversations(tx: Executor): Promise<void> {
  await tx.execute(transactionLock("diagnosis"));
  await setUpLookUps(tx);
}

interface Running {
  conversation: Conversation;
  ledgers?: Ledger[];
  remadeAt: number;
}

async function readRunning(tx: Executor, ids: Iterable<string>): Promise<Map<string, Running>> {
  const found = await rows<{ id: string; conversation: string; remadeAt: number }>(
    tx,
    sql`select conversation_id as id, conversation, ${epochMs("remade_at")} as "remadeAt"
      from running_conversations where ${among("conversation_id", ids)}`,
  );
  return new Map(found.map(({ id, conversation, remadeAt }) => [id, { ...JSON.parse(conversation), remadeAt }]));
}

function wholeOf(calls: StoredCall[]): Change {
  const id = keyOfTie(tiesOf(calls[0] as StoredCall)[0] as Tie);
  return { ...follow(calls), ...costsOf(calls), id, calls, remadeAt: Date.now() };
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
  const calls = await gatherCalls(tx, seeds, async (ties) => {
    const found = await readOwners(tx, ties.map(keyOfTie));
    for (const [key, id] of found) owners.set(key, id);
    return tiesOfStored(found.values());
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

/** Run it under the lock. `links` are those of the calls that are known already. */
async function takeIn(tx: Executor, taken: Taken, links: readonly CallLink[] = []): Promise<void> {
  const calls = await readCalls(tx, taken.calls, links);
  const owners = await readOwners(
    tx,
    new Set([...calls.flatMap(tiesOf).map(keyOfTie), ...taken.remakes.map(({ key }) => key)]),
  );
  const running = await readRunning(tx, new Set(owners.values()));
  const [changes, toRemake, putOff]: [Change[], News[], Parameters<typeof queueRemakes>[1][number][]] = [[], [], []];
  const continued: string[] = [];
  for (const news of sortNews(calls, taken.remakes, owners)) {
    const [id, other] = news.ids;
    const kept = id && !other ? running.get(id) : undefined;
    if (!id && news.remakes.length === 0) changes.push(wholeOf(news.calls));
    else if (!id || !kept) toRemake.push(news);
    else {
      const { conversation, ledgers, remadeAt } = kept;
      const isNext = news.remakes.length === 0 && canFollowOn(conversation, news.calls);
      const costs = isNext && ledgers ? costsOn(ledgers, news.calls) : undefined;
      const { attempts = 0 } = conversation.counts;
      const dueAt = remadeAt + attempts;
      const mayWait =
        attempts > LONG_CONVERSATION && dueAt > Date.now() && !news.remakes.some(({ isUrgent }) => isUrgent);
      if (!costs && !mayWait) {
        toRemake.push(news);
        continue;
      }
      if (!costs) for (const { key } of [{ key: id }, ...news.remakes]) putOff.push({ key, dueAt });
      changes.push({ ...followOn(conversation, news.calls), charged: [], ...costs, id, calls: news.calls, remadeAt });
      continued.push(id);
    }
  }
  await saveConversations(tx, changes, { ids: continued, owners, isReplaced: false });
  await queueRemakes(tx, putOff);
  await remakeInParts(tx, toRemake);
}

/** Run it last in the transaction that stores a diagnosis, so that findings and conversations are never seen apart. */
export function followDiagnosis(tx: Executor, { diagnosed, unreadable }: Diagnosis): Promise<void> {
  const links = diagnosed.flatMap(({ call, storedIn }) => (storedIn === undefined ? linkOf(call) : []));
  const revised = new Set(
    diagnosed.flatMap(({ call, storedIn }) => (storedIn === undefined ? [] : [call.lineage, storedIn])),
  );
  const remakes = [...revised].map((history) => ({ key: keyOfTie(history), isUrgent: false }));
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

/** Gives each account that has grown to `large` conversations totals of its own. */
export async function totalGrownAccounts(db: Database, large?: number): Promise<void> {
  for (const account of await grownAccounts(db, large)) {
    await db.transaction(async (tx) => {
      await lockConversations(tx);
      await addAccountTotals(tx, account);
    });
  }
}
