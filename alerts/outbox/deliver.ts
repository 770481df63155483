import { listChannels } from "@/db/alerts/channels";
import {
  type Claimed,
  channelsWithDueDeliveries,
  claimDelivery,
  postponeDelivery,
  recordAttempt,
  restChannel,
  saveHeard,
} from "@/db/alerts/claims";
import { withdraw } from "@/db/alerts/outbox";
import type { Executor } from "@/db/client";
import { withIncidentsLocked } from "@/db/incidents/incidents";
import type { Channel } from "@/domain/alerts/channel";
import type { Heard, Word } from "@/domain/alerts/word";
import { HOUR_MS } from "@/domain/time";
import type { AddressGuard } from "../channels/address-guard";
import { kindOf } from "../channels/kinds";
import { type Failure, send } from "../channels/send";
import { compose } from "./compose";
import { tellChannels } from "./tell";

export interface Courier {
  db: Executor;
  guard: AddressGuard;
  publicUrl: string;
  log: { warn(details: object, message: string): void };
  clock?: () => number;
}

const FIRST_RETRY_MS = 2_000;
const LONGEST_RETRY_MS = HOUR_MS;
/** With the waits doubling up to an hour, this is about a day. */
const MAX_ATTEMPTS = 35;
/** A channel with a long queue gives way after this, so the others are looked at again. */
const TURN_MS = 5_000;
const LOOK_AGAIN_MS = 5_000;

function retryDelay(attempts: number, askedMs = 0): number | undefined {
  if (attempts >= MAX_ATTEMPTS) return undefined;
  return Math.min(Math.max(FIRST_RETRY_MS * 2 ** (attempts - 1), askedMs), LONGEST_RETRY_MS);
}

function heardAfter(word: Word, failure: Failure | undefined, isRetried: boolean): Heard {
  if (!failure || failure.reached?.length) return { ...word, keys: word.keys.slice(-1) };
  return { ...word, doubt: isRetried ? "tried" : "given_up" };
}

async function record(
  { db, log, clock }: Required<Courier>,
  channel: Channel,
  delivery: Claimed,
  failure: Failure | undefined,
): Promise<void> {
  const { id, channelId, word, attempts } = delivery;
  const delay = failure && !failure.final ? retryDelay(attempts, failure.retryAfterMs) : undefined;
  const retryAt = delay && clock() + delay;
  const reached = [...delivery.reached, ...(failure?.reached ?? [])];
  await withIncidentsLocked(db, async (tx) => {
    if (!(await recordAttempt(tx, { id, channelId, error: failure?.error, retryAt, reached }))) return;
    await saveHeard(tx, delivery, heardAfter(word, failure && { ...failure, reached }, retryAt !== undefined));
    if (!retryAt) return;
    // The limit is on the channel, so its other messages would be refused as well.
    if (failure?.status === 429 && kindOf(channel.settings).paceMs) await restChannel(tx, channelId, retryAt);
    // A silence or a pause could not take the message back while it was on its way.
    await tellChannels(tx, clock());
  });
  if (!failure) return;
  const details = { channel: channel.settings.name, delivery: id, attempts, reason: failure.error };
  log.warn(details, delay ? "a notification failed, and will be retried" : "a notification was given up");
}

/** Sends a channel's next message, and says whether to go on. */
async function deliverNext(courier: Required<Courier>, channelId: string): Promise<boolean> {
  const { db, guard, publicUrl, clock } = courier;
  const channel = (await listChannels(db)).find(({ id }) => id === channelId);
  // The messages of a channel whose secrets cannot be decrypted wait for the key, and use up no attempts.
  if (!channel || channel.locked) return false;
  const { paceMs, audience } = kindOf(channel.settings);
  const order = { paceMs, endsFirst: audience === "people" };
  const delivery = await withIncidentsLocked(db, (tx) => claimDelivery(tx, channelId, clock(), order));
  if (!delivery) return false;
  const { id, word, reached } = delivery;
  const content = await compose(db, delivery, channel, clock());
  if (content === "later" || content === "overtaken") {
    await withIncidentsLocked(db, async (tx) => {
      await (content === "later" ? postponeDelivery(tx, id, clock() + LOOK_AGAIN_MS) : withdraw(tx, [delivery]));
      await tellChannels(tx, clock());
    });
    return true;
  }
  const failure = await send(channel, { id, content, word, reached, publicUrl }, guard);
  await record(courier, channel, delivery, failure);
  return !failure;
}

/** Sends what is due: channels side by side, and each one's messages in turn. */
export async function deliverDue({ clock = Date.now, ...courier }: Courier, stopping?: AbortSignal): Promise<void> {
  const turnEnds = clock() + TURN_MS;
  const drain = async (channelId: string): Promise<void> => {
    while (!stopping?.aborted && (await deliverNext({ ...courier, clock }, channelId)) && clock() < turnEnds);
  };
  // One channel's error must not end the turn while others are still sending.
  const turns = await Promise.allSettled((await channelsWithDueDeliveries(courier.db, clock())).map(drain));
  for (const turn of turns) if (turn.status === "rejected") throw turn.reason;
}
