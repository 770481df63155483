import { eq } from "drizzle-orm";
import type { Channel } from "@/domain/alerts/channel";
import { ApiError } from "@/domain/errors";
import type { Executor } from "../client";
import { alertChannels } from "../schema/alerts";
import { channelKey, openChannel, sealChannel, WHY_LOCKED } from "../secrets/channel-secrets";
import { currentKeyring, openKeyrings } from "../secrets/keyring";
import { transactionLock } from "../sql/locks";

export interface StoredChannel extends Channel {
  error: string | null;
  /** This process has no key for its secrets, which are placeholders here. Its messages must wait. */
  locked: boolean;
}

async function opened(db: Executor, stored: (typeof alertChannels.$inferSelect)[]): Promise<StoredChannel[]> {
  const keys = (await openKeyrings(db)).map(channelKey);
  return stored.map((row) => {
    const channel = openChannel(row, keys);
    return { ...row, ...(channel ?? { error: WHY_LOCKED }), locked: !channel };
  });
}

/** Changes to rules and channels run one at a time, because each checks the others. */
export function withAlertSetupLocked<Result>(db: Executor, change: (tx: Executor) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(transactionLock("alert setup"));
    return change(tx);
  });
}

export async function listChannels(db: Executor): Promise<StoredChannel[]> {
  return opened(db, await db.select().from(alertChannels).orderBy(alertChannels.position));
}

export async function findStoredChannel(db: Executor, id: string): Promise<StoredChannel | undefined> {
  const [channel] = await opened(db, await db.select().from(alertChannels).where(eq(alertChannels.id, id)));
  return channel;
}

/** A channel to send to. Throws if it is locked. */
export async function findChannel(db: Executor, id: string): Promise<Channel | undefined> {
  const channel = await findStoredChannel(db, id);
  if (channel?.locked) throw new ApiError(409, "secrets_locked", WHY_LOCKED);
  return channel;
}

export async function saveChannel(db: Executor, channel: Channel): Promise<void> {
  const { id, ...sealed } = sealChannel(channel, channelKey(await currentKeyring(db)));
  await db
    .insert(alertChannels)
    .values({ id, ...sealed })
    .onConflictDoUpdate({ target: alertChannels.id, set: sealed });
}

export async function deleteChannel(db: Executor, id: string): Promise<void> {
  await db.delete(alertChannels).where(eq(alertChannels.id, id));
}
