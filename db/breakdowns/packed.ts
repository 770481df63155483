/** The storage format of a topic's tallies. Every account has them for each day, so they must be small. */

import { Decoder, Encoder } from "@msgpack/msgpack";
import type { CallKey } from "@/domain/causes/report";
import { grouped } from "@/domain/grouped";
import { type Tally, TOPICS, type Topic, type TopicName } from "./topics";

/** For each tally: the place of its name, its counts, and its latest call if the topic keeps that. */
type OfSource = (number | CallKey | undefined)[];
/** The sources are in the order of the row's list, which its topics share. */
type Packed = [names: Tally["name"][], ...sources: OfSource[]];

const encoder = new Encoder({ useBigInt64: true });
const decoder = new Decoder({ useBigInt64: true });

export const packSources = (sources: readonly string[]): Uint8Array => encoder.encode(sources.map(BigInt));

export function pack(tallies: readonly Tally[], sources: readonly string[]): Uint8Array {
  const names = [...new Set(tallies.map(({ name }) => name))];
  const places = new Map(names.map((name, at) => [name, at]));
  const bySource = grouped(tallies, ({ source }) => source);
  const valuesOf = ({ name, counts, latest }: Tally): OfSource => [
    places.get(name),
    ...counts,
    ...(latest ? [latest] : []),
  ];
  return encoder.encode([
    names,
    ...sources.map((source) => bySource.get(source)?.flatMap(valuesOf) ?? []),
  ] satisfies Packed);
}

export interface StoredTopic {
  sources: Uint8Array;
  packed: Uint8Array;
}

export function unpack(topic: TopicName, stored: StoredTopic, take: (tally: Tally) => void): void {
  const { sums, keepsLatest }: Topic = TOPICS[topic];
  const width = 1 + Object.keys(sums).length;
  const sources = (decoder.decode(stored.sources) as bigint[]).map(String);
  const [names, ...bySource] = decoder.decode(stored.packed) as Packed;
  for (const [place, values] of bySource.entries()) {
    for (let at = 0; at < values.length; at += keepsLatest ? width + 1 : width) {
      const name = names[values[at] as number] ?? null;
      const latest = keepsLatest && (values[at + width] as CallKey);
      take({ source: sources[place] as string, name, counts: values.slice(at + 1, at + width) as number[], latest });
    }
  }
}
