import { guardFromEnv } from "@/alerts/channels/address-guard";
import { changeChannel, createChannel, removeChannel, requireChannel, testChannel } from "@/alerts/channels/manage";
import { listChannels } from "@/db/alerts/channels";
import { listDeliveries } from "@/db/alerts/deliveries";
import { channelSchema, viewChannel } from "@/domain/alerts/channel";
import { changesSchema } from "@/domain/alerts/rule";
import { listOf, operation } from "../core/operation";
import * as results from "./results";

export const getChannels = operation({
  route: "GET /api/v1/channels",
  scope: "read",
  underLimit: "result",
  summary: "List channels",
  result: listOf("channels", results.channelStatus),
  handle: async ({ db }) => ({
    channels: (await listChannels(db)).map((channel) => ({ ...viewChannel(channel), error: channel.error })),
  }),
});

export const postChannel = operation({
  route: "POST /api/v1/channels",
  scope: "admin",
  summary: "Create a channel",
  body: channelSchema,
  result: results.newChannel,
  handle: ({ db, body }) => createChannel(db, body, guardFromEnv()),
});

export const patchChannel = operation({
  route: "PATCH /api/v1/channels/{id}",
  scope: "admin",
  summary: "Change a channel",
  description: "Takes any of the fields that create one. A null returns a field to its default.",
  uuidOf: "channel",
  body: changesSchema,
  result: results.channel,
  handle: ({ db, id, body }) => changeChannel(db, id, body, guardFromEnv()),
});

export const deleteChannel = operation({
  route: "DELETE /api/v1/channels/{id}",
  scope: "admin",
  summary: "Delete a channel",
  uuidOf: "channel",
  handle: ({ db, id }) => removeChannel(db, id),
});

export const postChannelTest = operation({
  route: "POST /api/v1/channels/{id}/test",
  scope: "admin",
  summary: "Send a test message",
  uuidOf: "channel",
  result: results.channelTest,
  audit: "ahead",
  // The receiver's error is left out, because it can repeat the address.
  describe: ({ result }) => ({ details: result ? [`delivered: ${result.delivered}`] : [] }),
  handle: ({ db, id, origin }) => testChannel(db, id, guardFromEnv(), origin),
});

export const getDeliveries = operation({
  route: "GET /api/v1/channels/{id}/deliveries",
  scope: "read",
  underLimit: "handler",
  summary: "List a channel's latest deliveries",
  uuidOf: "channel",
  result: listOf("deliveries", results.delivery),
  handle: async ({ db, id, within }) => {
    await requireChannel(db, id);
    return { deliveries: await listDeliveries(db, id, within) };
  },
});
