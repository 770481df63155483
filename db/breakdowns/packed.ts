/** The storage format of a topic's tallies. Every account has them for each day, so they must be small. */

import { Decoder, Encoder } from "@msgpack/msgpack";
import type { CallKey } from "@/domain/causes/report";
import { grouped } from "@/domain/grouped";
import { type Tally, TOPICS, type Topic, type TopicName } from "./topics";

/** For each tally of a source: the place of its name, its counts, and its latest call if the topic keeps that. */
type OfSource = [source: bigint, ...values: (number | CallKey | undefined)[]];
type Packed = [names: Tally["name"][], ...sources: OfSource[]];

const encoder = new Encoder({ useBigInt64: true });
const decoder = new Decoder({ useBigInt64: true });

export function pack(tallies: readonly Tally[]): Uint8Array {
  const names = [...new Set(tallies.map(({ name }) => name))];
  const places = new Map(names.map((name, at) => [name, at]));
  const sources = [...grouped(tallies, ({ source }) => source)].map(
    ([source, own]): OfSource => [
      BigInt(source),
      ...own.flatMap(({ name, counts, latest }) => [places.get(name), ...counts, ...(latest ? [latest] : [])]),
    ],
  );
  return encoder.encode([names, ...sources] satisfies Packed);
}

export function unpack(topic: TopicName, bytes: Uint8Array, take: (tally: Tally) => void): void {
  const { sums, keepsLatest }: Topic = TOPICS[topic];
  const width = 1 + Object.keys(sums).length;
  const [names, ...sources] = decoder.decode(bytes) as Packed;
  for (const values of sources) {
    const source = String(values[0]);
    for (let at = 1; at < values.length; at += keepsLatest ? width + 1 : width) {
      const name = names[values[at] as number] ?? null;
      const latest = keepsLatest && (values[at + width] as CallKey);
      take({ source, name, counts: values.slice(at + 1, at + width) as number[], latest });
    }
  }
}
