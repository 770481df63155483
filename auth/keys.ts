import { randomUUID, timingSafeEqual } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { countKeys, findKey, insertKey, touchKey } from "@/db/access/keys";
import type { Database, Executor } from "@/db/client";
import type { KeyScope } from "@/db/schema/keys";
import type { Limit } from "@/domain/access/limit";
import { hashToken, randomToken } from "./tokens";

export type { KeyScope };

export interface NewKey extends Limit {
  name: string;
  scope: KeyScope;
  environment?: string | null;
}

export interface AuthenticatedKey extends Limit {
  id: string;
  scope: KeyScope;
  environment: string | null;
}

const HINT_LENGTH = 9;
const ADMIN_KEY: AuthenticatedKey = { id: "BINDWATCH_ADMIN_KEY", scope: "admin", environment: null };

/** The key itself is returned this once; only its hash is stored. */
export async function createKey(db: Executor, details: NewKey): Promise<{ id: string; key: string }> {
  const id = randomUUID();
  const key = `bw_${randomToken()}`;
  await insertKey(db, { ...details, id, hash: hashToken(key), hint: key.slice(0, HINT_LENGTH) });
  return { id, key };
}

/** Whether any key that is not revoked is stored. `BINDWATCH_ADMIN_KEY` does not count. */
export async function hasKeys(db: Executor): Promise<boolean> {
  return (await countKeys(db)) > 0;
}

export function hasScope(held: KeyScope, needed: KeyScope): boolean {
  return held === "admin" || held === needed;
}

/** Undefined means a missing, unknown or revoked key. A database failure throws. */
export async function authenticateKey(
  db: Database,
  authorization: string | null | undefined,
): Promise<AuthenticatedKey | undefined> {
  const key = /^Bearer +(\S.*)$/i.exec(authorization?.trim() ?? "")?.[1];
  if (key === undefined) return undefined;
  const hash = hashToken(key);
  return isAdminKey(hash) ? ADMIN_KEY : sharedLookUp(db, hash);
}

type LookUp = Promise<AuthenticatedKey | undefined>;
const latest = new WeakMap<Database, Map<string, { result: LookUp; sent: boolean }>>();

/**
 * Requests that arrive while a key's query is under way share its next one. None joins a query already sent, and
 * nothing is cached, so a revocation holds from the next request, on every replica.
 */
function sharedLookUp(db: Database, hash: string): LookUp {
  const lookUps = latest.get(db) ?? new Map<string, { result: LookUp; sent: boolean }>();
  latest.set(db, lookUps);
  const previous = lookUps.get(hash);
  if (previous && !previous.sent) return previous.result;

  const run = async (): LookUp => {
    try {
      // Its failure is shared, since waiting out a second time-out would only delay the same answer.
      await previous?.result;
      await setImmediate();
      next.sent = true;
      return await lookUp(db, hash);
    } finally {
      if (lookUps.get(hash) === next) lookUps.delete(hash);
    }
  };
  const next = { result: run(), sent: false };
  lookUps.set(hash, next);
  return next.result;
}

async function lookUp(db: Database, hash: string): LookUp {
  const found = await findKey(db, hash);
  if (!found) return undefined;
  const { usedThisMinute, ...key } = found;
  // A database that takes no writes, as on a full disk, must still let readers in.
  if (!usedThisMinute) await touchKey(db, key.id).catch(() => {});
  return key;
}

const MIN_LENGTH = 24;

/** Throws on a value that must not be used as a key, so call it once at start. */
export function adminKeyFromEnv(): string | undefined {
  const key = process.env.BINDWATCH_ADMIN_KEY?.trim();
  if (!key) return undefined;
  if (key.length < MIN_LENGTH) {
    throw new Error(`BINDWATCH_ADMIN_KEY must be at least ${MIN_LENGTH} characters; it has ${key.length}`);
  }
  return key;
}

export function isAdminKey(hash: string): boolean {
  const key = adminKeyFromEnv();
  return key !== undefined && timingSafeEqual(Buffer.from(hashToken(key)), Buffer.from(hash));
}
