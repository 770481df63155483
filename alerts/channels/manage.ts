import { randomUUID } from "node:crypto";
import { z } from "zod";
import {
  deleteChannel,
  findChannel,
  findStoredChannel,
  listChannels,
  type StoredChannel,
  saveChannel,
  withAlertSetupLocked,
} from "@/db/alerts/channels";
import { logTestDelivery } from "@/db/alerts/deliveries";
import { listRules } from "@/db/alerts/rules";
import type { Executor } from "@/db/client";
import { differences } from "@/domain/access/differences";
import {
  type Channel,
  type ChannelSettings,
  type ChannelView,
  channelSchema,
  viewChannel,
} from "@/domain/alerts/channel";
import { mergeChanges } from "@/domain/alerts/rule";
import { withoutReported } from "@/domain/config/returned";
import { secretsOf, signingSecretSchema } from "@/domain/config/secret-fields";
import { ApiError, notFound } from "@/domain/errors";
import { tellChannels } from "../outbox/tell";
import type { AddressGuard } from "./address-guard";
import { kindOf } from "./kinds";
import { send } from "./send";
import { newSigningSecret } from "./webhook";

function hostOf(settings: ChannelSettings): string {
  return kindOf(settings).host(settings);
}

/** Refuses a private address when the channel is saved, as a courtesy. The guard checks again at every connection. */
function checkAddress(settings: ChannelSettings, guard: AddressGuard): void {
  const refusal = guard.refusal(hostOf(settings));
  if (refusal) throw new ApiError(400, "address_refused", refusal);
}

/** Rules, files and logs know a channel by its name. */
async function checkName(tx: Executor, { id, settings: { name } }: Channel): Promise<void> {
  const isTaken = (await listChannels(tx)).some((other) => other.id !== id && other.settings.name === name);
  if (isTaken) throw new ApiError(409, "name_taken", `Another channel is already named "${name}".`);
}

export async function requireChannel(db: Executor, id: string): Promise<StoredChannel> {
  const channel = await findStoredChannel(db, id);
  if (!channel) throw notFound("channel");
  return channel;
}

function givenSecret(settings: ChannelSettings, secret: unknown): string | undefined {
  const schema = kindOf(settings).signed ? signingSecretSchema : z.never("only a webhook has one");
  return z.object({ secret: schema.nullish() }).parse({ secret }).secret ?? undefined;
}

/** The result holds the signing secret, which is never shown again. */
export async function createChannel(
  db: Executor,
  settings: ChannelSettings,
  guard: AddressGuard,
  secret?: unknown,
): Promise<ChannelView & { secret?: string }> {
  checkAddress(settings, guard);
  const channel = { id: randomUUID(), settings, secret: givenSecret(settings, secret) ?? newSigningSecret() };
  await withAlertSetupLocked(db, async (tx) => {
    await checkName(tx, channel);
    await saveChannel(tx, channel);
  });
  return { ...viewChannel(channel), secret: kindOf(settings).signed ? channel.secret : undefined };
}

/** Saving a locked channel replaces its secrets, so all of them must be given again. */
function checkUnlocking({ settings, error }: StoredChannel, changes: Record<string, unknown>, secret: unknown): void {
  const lost = Object.keys(secretsOf(settings)).filter((field) => !(field in changes));
  if (kindOf(settings).signed && !secret) lost.push("secret");
  if (lost.length > 0)
    throw new ApiError(409, "secrets_locked", `${error} Restore the key, or give again: ${lost.join(", ")}.`);
}

export function changeChannel(
  db: Executor,
  id: string,
  given: Record<string, unknown>,
  guard: AddressGuard,
  now = Date.now(),
): Promise<ChannelView> {
  return withAlertSetupLocked(db, async (tx) => {
    const old = await requireChannel(tx, id);
    const { secret, ...changes } = withoutReported(given);
    // The API reports the host of an address, too.
    if (changes.host === viewChannel(old).host) delete changes.host;
    if ((changes.type ?? old.settings.type) !== old.settings.type) {
      throw new ApiError(400, "invalid_request", "type: a channel keeps its type; make a new one");
    }
    if (old.locked) checkUnlocking(old, changes, secret);
    const settings = channelSchema.parse(mergeChanges(old.settings, changes));
    if (hostOf(settings) !== hostOf(old.settings)) {
      checkAddress(settings, guard);
      // Otherwise a stored credential could be read back, by sending it to a host of one's own.
      const carried = kindOf(settings).secretFields.find((field) => field in settings && !(field in changes));
      if (carried) throw new ApiError(400, "invalid_request", `${carried}: give it again when the host changes`);
    }
    const channel = {
      id: old.id,
      settings,
      secret: givenSecret(settings, secret) ?? (old.locked ? newSigningSecret() : old.secret),
    };
    await checkName(tx, channel);
    if (channel.secret !== old.secret || differences(old.settings, settings).length > 0) await saveChannel(tx, channel);
    if (settings.paused && !old.settings.paused) await tellChannels(tx, now);
    return viewChannel(channel);
  });
}

export function removeChannel(db: Executor, id: string): Promise<void> {
  return withAlertSetupLocked(db, async (tx) => {
    const channel = await requireChannel(tx, id);
    // Taking it out of a rule's list could leave the list empty, which means every channel.
    const users = (await listRules(tx))
      .filter((rule) => rule.channels.includes(channel.id))
      .map((rule) => `"${rule.name}"`);
    if (users.length > 0) {
      throw new ApiError(
        409,
        "in_use",
        `Take the channel "${channel.settings.name}" out of these rules first: ${users.join(", ")}.`,
      );
    }
    await deleteChannel(tx, id);
  });
}

export async function testChannel(
  db: Executor,
  channelId: string,
  guard: AddressGuard,
  publicUrl: string,
): Promise<{ delivered: boolean; error: string | null }> {
  const id = randomUUID();
  const channel = await findChannel(db, channelId);
  if (!channel) throw notFound("channel");
  const failure = await send(channel, { id, content: { about: "test" }, publicUrl }, guard);
  await logTestDelivery(db, { id, channelId, error: failure?.error }, Date.now());
  return { delivered: !failure, error: failure?.error ?? null };
}
