import { kindOf } from "@/alerts/channels/kinds";
import { definitionOf } from "@/alerts/rules/manage";
import { listChannels, type StoredChannel } from "@/db/alerts/channels";
import { listRules } from "@/db/alerts/rules";
import type { Executor } from "@/db/client";
import type { Config, Entry } from "@/domain/config/document";
import { nameInFile, shortId } from "@/domain/config/names";
import { reference } from "@/domain/config/references";
import { secretsOf } from "@/domain/config/secret-fields";

export type NamedChannel = StoredChannel & { name: string };

export async function namedChannels(db: Executor): Promise<NamedChannel[]> {
  return (await listChannels(db)).map((channel) => ({ ...channel, name: channel.settings.name }));
}

/** What a file calls each of these channels. */
export function channelNames(ids: readonly string[], all: readonly NamedChannel[]): string[] {
  return all.filter(({ id }) => ids.includes(id)).map((channel) => nameInFile(channel, all));
}

function stemOf({ name }: NamedChannel): string {
  return ["BINDWATCH_CHANNEL", ...(name.toUpperCase().match(/[A-Z0-9]+/g) ?? [])].join("_");
}

function channelEntry(channel: NamedChannel, all: readonly NamedChannel[]): Entry {
  const { name: _, type, ...settings } = channel.settings;
  // "On call" and "on-call" must not share a variable.
  const isFirst = all.find((other) => stemOf(other) === stemOf(channel)) === channel;
  const stem = isFirst ? stemOf(channel) : `${stemOf(channel)}_${shortId(channel.id)}`;
  const secrets = [...Object.keys(secretsOf(channel.settings)), ...(kindOf({ type }).signed ? ["secret"] : [])];
  const references = secrets.map((field) => [field, reference(`${stem}_${field}`.toUpperCase())]);
  return { name: nameInFile(channel, all), type, ...settings, ...Object.fromEntries(references) };
}

export async function exportConfig(db: Executor): Promise<Config> {
  const rules = await listRules(db);
  const channels = await namedChannels(db);
  return {
    channels: channels.map((channel) => channelEntry(channel, channels)),
    rules: rules.map((rule) => {
      const { name: _, kind, ...definition } = definitionOf(rule);
      return { name: nameInFile(rule, rules), kind, ...definition, channels: channelNames(rule.channels, channels) };
    }),
  };
}
