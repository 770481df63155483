import { type SQL, sql } from "drizzle-orm";
import { HOUR_MS, toIso } from "@/domain/time";
import { type Database, type Executor, rows } from "../client";
import { conversationsOfCalls } from "./find-conversations";
import { followQueued, lockConversations, totalAccounts } from "./follow";
import { dropUnusedProfiles } from "./profiles";
import { queueRemakes } from "./queue";
import { ofAccounts } from "./rows";
import { saveConversations } from "./save";

const DROPPED_AT_ONCE = 5_000;
/** After this long without a call, a conversation's next one makes it anew. */
const RUNNING_MS = HOUR_MS;

/** A conversation is kept as long as it can be opened: with its calls if it has a label, and else with its outlines. */
export async function dropOldConversations(
  db: Database,
  keptSince: { calls: number; outlines: number },
  now: number,
): Promise<void> {
  const isOld = sql`last_at < ${toIso(keptSince.outlines)} and (label is null or last_at < ${toIso(keptSince.calls)})`;
  for (let dropped = DROPPED_AT_ONCE; dropped === DROPPED_AT_ONCE; ) {
    dropped = await db.transaction(async (tx) => {
      await lockConversations(tx);
      const old = await rows<{ id: string }>(
        tx,
        sql`select id from conversations where ${isOld} limit ${DROPPED_AT_ONCE}`,
      );
      await saveConversations(tx, [], { ids: old.map(({ id }) => id), owners: new Map(), isReplaced: true });
      return old.length;
    });
  }
  await db.transaction(async (tx) => {
    await lockConversations(tx);
    await tx.execute(sql`delete from running_conversations where saved_at < ${toIso(now - RUNNING_MS)}`);
    await dropUnusedProfiles(tx);
  });
}

const remakeNow = (tx: Executor, ids: Iterable<string>): Promise<void> =>
  queueRemakes(
    tx,
    [...ids].map((key) => ({ key, dueAt: 0 })),
  );

/** Run it in the transaction that erases these rows of `calls`, before they and their outlines go. */
export async function queueErasedCalls(tx: Executor, calls: SQL): Promise<void> {
  await remakeNow(tx, (await conversationsOfCalls(tx, calls, {})).matches.keys());
  // That read set a time limit, which an erasure must not have.
  await tx.execute(sql`set local statement_timeout = 0`);
}

/** Takes erased calls out of their conversations: those that were queued, or else all of an account's. */
export async function finishErasure(db: Database, account?: string): Promise<void> {
  if (account !== undefined) {
    await db.transaction(async (tx) => {
      await lockConversations(tx);
      const found = await rows<{ id: string }>(
        tx,
        sql`select id from conversations where ${ofAccounts({ account: [account] })}`,
      );
      await remakeNow(
        tx,
        found.map(({ id }) => id),
      );
    });
  }
  await followQueued(db);
  // Filling deletes the account's empty rows, which hold its name.
  if (account !== undefined) await totalAccounts(db, sql`account = ${account}`);
  // A profile can hold the name of a tool or a service.
  await db.transaction(async (tx) => {
    await lockConversations(tx);
    await dropUnusedProfiles(tx);
  });
}
