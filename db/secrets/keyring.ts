import { randomBytes } from "node:crypto";
import { desc, eq } from "drizzle-orm";
import type { Executor } from "../client";
import { keyrings } from "../schema/keyrings";
import { decrypt, encrypt } from "./cipher";
import { secretsFromEnv, stopUnlessLost, WrongSecretError } from "./installation-secret";

/** Each key is 32 random bytes in base64. They never change, so a new secret rewrites only the keyring itself. */
export interface Keyring {
  channels: string;
  cookies: string;
  digests: string;
}

const OWNER = "keyring";
const newKey = (): string => randomBytes(32).toString("base64");

/** The keyrings that this process's secret opens, newest first. */
export async function openKeyrings(db: Executor): Promise<Keyring[]> {
  const secrets = secretsFromEnv();
  const stored = await db.select().from(keyrings).orderBy(desc(keyrings.id));
  return stored.flatMap(({ wrapped }) => JSON.parse(decrypt(wrapped, OWNER, secrets) ?? "[]"));
}

export async function currentKeyring(db: Executor): Promise<Keyring> {
  const [newest] = await openKeyrings(db);
  if (!newest) throw new WrongSecretError();
  return newest;
}

export async function addKeyring(db: Executor, cookies = newKey()): Promise<Keyring> {
  const keyring = { channels: newKey(), cookies, digests: newKey() };
  await db.insert(keyrings).values({ wrapped: encrypt(JSON.stringify(keyring), OWNER, secretsFromEnv()[0]) });
  return keyring;
}

/**
 * For a start, under the migrations' lock: wraps the keys in the first secret. After a lost secret it makes new keys, and
 * leaves the old ones for the day that their secret turns up.
 */
export async function rewrapKeyrings(tx: Executor): Promise<void> {
  const [first, ...others] = secretsFromEnv();
  for (const { id, wrapped } of await tx.select().from(keyrings)) {
    const text = decrypt(wrapped, OWNER, [first]) ? undefined : decrypt(wrapped, OWNER, others);
    if (text)
      await tx
        .update(keyrings)
        .set({ wrapped: encrypt(text, OWNER, first) })
        .where(eq(keyrings.id, id));
  }
  if ((await openKeyrings(tx)).length > 0) return;
  stopUnlessLost();
  await addKeyring(tx);
}

const digestKeys = new WeakMap<Executor, Buffer>();

/** Keys every digest before it is stored. It is read once for each pool or transaction. */
export async function digestKey(db: Executor): Promise<Buffer> {
  const key = digestKeys.get(db) ?? Buffer.from((await currentKeyring(db)).digests, "base64");
  digestKeys.set(db, key);
  return key;
}
