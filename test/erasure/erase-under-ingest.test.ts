import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { type Database, rows } from "@/db/client";
import { eraseAccount, eraseUser } from "@/db/erasure";
import { diagnosedTraffic } from "../support/diagnosed-traffic";
import { tablesHolding } from "../support/stored-text";

const { db, traffic } = await diagnosedTraffic();

/** The database, where `between` runs before each transaction: at every moment at which other writers can. */
function interleaved(between: () => Promise<void>): Database {
  const transaction = async (work) => {
    await between();
    return db.transaction(work);
  };
  return Object.assign(Object.create(db), { transaction });
}

const orphans = () =>
  rows(
    db,
    sql`select call_id from outlines union select call_id from findings union select first_call_id from lineages
      except select id from calls`,
  );

test.each([
  ["an account", { account: "leaving" }, (db: Database) => eraseAccount(db, "leaving")],
  ["a user", { account: "acme", user: "leaving" }, (db: Database) => eraseUser(db, "leaving")],
])("erasing %s that keeps calling leaves nothing that a second erasure misses", async (_, labels, erase) => {
  const t = traffic();
  const other = await t.brokenChat({ account: "acme", user: "staying" });
  const running = await t.brokenChat({ ...labels, conversation: "leaving-1" });
  const chats = [running];
  await t.settle();

  await erase(
    interleaved(async () => {
      await running.say();
      chats.push(await t.brokenChat({ ...labels, conversation: `leaving-${chats.length + 1}` }));
      await other.say();
      await t.settle();
    }),
  );
  expect(chats.length).toBeGreaterThan(1);
  expect(await orphans()).toEqual([]);

  await erase(db);
  for (const text of ["leaving", ...chats.map(({ answers }) => answers.at(-1).id)]) {
    expect(await tablesHolding(db, text)).toEqual([]);
  }
  const ids = sql.param(other.answers.map(({ id }) => id));
  expect(await rows(db, sql`select call_id from outlines where call_id = any(${ids}::text[])`)).toHaveLength(
    other.answers.length,
  );
  expect(await rows(db, sql`select from findings where call_id = any(${ids}::text[])`)).toHaveLength(1);
});
