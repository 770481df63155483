import { createHmac, hash } from "node:crypto";
import { eq, like, notLike, sql } from "drizzle-orm";
import { withoutLabel } from "@/domain/erased-label";
import { type Executor, rows } from "../client";
import { auditLog } from "../schema/audit";
import { digestKey } from "../secrets/keyring";

const SHA_256 = /^[0-9a-f]{64}$/;
const MARK = /(\[erased [0-9a-f]{16}\])/;

/** Made from the label's SHA-256, because that is all that the entries from before release 0.3.0 kept. */
function markOfHash(key: Buffer, sha256: string): string {
  return `[erased ${createHmac("sha256", key).update(`erased:${sha256}`).digest("hex").slice(0, 16)}]`;
}

/** What stands in the log for an erased label. It is keyed, so a copy of the log confirms no guess at the label. */
export async function erasedMark(db: Executor, label: string): Promise<string> {
  return markOfHash(await digestKey(db), hash("sha256", label));
}

/** The marks that a search means: it is for a label, or for the SHA-256 of one. */
export async function marksFor(db: Executor, search: string): Promise<string[]> {
  const mark = await erasedMark(db, search);
  return SHA_256.test(search) ? [mark, markOfHash(await digestKey(db), search)] : [mark];
}

/** A search as it may be logged: one for an erased label must not write that label back. */
export async function loggedSearch(db: Executor, search: string): Promise<string> {
  for (const mark of await marksFor(db, search)) {
    if ((await db.$count(auditLog, like(auditLog.target, `%${mark}%`))) > 0) return mark;
  }
  return search;
}

interface Wording {
  id: bigint;
  target: string;
  details: string;
}

/** Entries about people are never reworded, or an admin could hide one by erasing a label such as "admin". */
function rewordable(db: Executor): Promise<Wording[]> {
  const { id, target, details } = auditLog;
  return db.select({ id, target, details }).from(auditLog).where(notLike(target, "person %"));
}

async function reword(db: Executor, change: (text: string) => string): Promise<void> {
  for (const entry of await rewordable(db)) {
    const [target, details] = [change(entry.target), change(entry.details)];
    if (target === entry.target && details === entry.details) continue;
    await db.update(auditLog).set({ target, details }).where(eq(auditLog.id, entry.id));
  }
}

/** The other accounts whose names hold this label, and must stay whole when it is erased. */
export async function accountsLike(db: Executor, label: string): Promise<string[]> {
  const alike = await rows<{ account: string }>(
    db,
    sql`select distinct account from daily_accounts where strpos(lower(account), lower(${label})) > 0 and account <> ${label}`,
  );
  return alike.map(({ account }) => account);
}

/** Puts a label's mark in its place in every entry, such as a silence's or an export's. */
export async function eraseFromLog(db: Executor, label: string): Promise<void> {
  const mark = await erasedMark(db, label);
  const others = await accountsLike(db, label);
  const change = (part: string): string => (MARK.test(part) ? part : withoutLabel(part, label, mark, others));
  await reword(db, (text) => text.split(MARK).map(change).join(""));
}

/** Part of migration 0010. Until then an erasure was logged with the label's plain SHA-256, and left other entries alone. */
export async function convertErasures(tx: Executor): Promise<void> {
  const key = await digestKey(tx);
  const erased = new Set<string>();
  await reword(tx, (text) =>
    text.replace(/with SHA-256 ([0-9a-f]{64})/g, (_, sha256) => {
      erased.add(sha256);
      return markOfHash(key, sha256);
    }),
  );
  const quoted = (await rewordable(tx)).flatMap(({ target, details }) => `${target}\n${details}`.split('"'));
  for (const label of new Set(quoted)) if (erased.has(hash("sha256", label))) await eraseFromLog(tx, label);
}
