import type { Waiting } from "@/db/diagnosis/queue";
import { grouped } from "@/domain/grouped";

/**
 * Shards take turns, so that neither a backlog nor a fault in one keeps the others waiting. This is plain data, since
 * it must outlive a thread that runs out of memory.
 */
export interface ShardOrder {
  /** The shards that have had a turn, the latest last. */
  served: number[];
  /** The most calls in a batch, for each shard of one that failed. Such a shard has its batches to itself. */
  divided: Record<number, number>;
}

export const FIRST_ORDER: ShardOrder = { served: [], divided: {} };

export interface BatchLimits {
  calls: number;
  /** It bounds the histories that a batch may have to read, and so its memory. */
  weight: number;
}

/** The shards whose turn it is. */
export function nextShards(shards: readonly number[], most: number, { served, divided }: ShardOrder): number[] {
  const [first, ...others] = shards.toSorted((a, b) => served.indexOf(a) - served.indexOf(b));
  if (first === undefined) return [];
  return [first, ...(first in divided ? [] : others.filter((shard) => !(shard in divided)))].slice(0, most);
}

/** The calls of a batch. Its shards get equal shares, and each at least one call. */
export function fairShares(waiting: readonly Waiting[], limits: BatchLimits, { divided }: ShardOrder): Waiting[][] {
  const shards = [...grouped(waiting, ({ shard }) => shard)];
  return shards.map(([shard, calls]) => {
    const most = Math.min(divided[shard] ?? Infinity, Math.ceil(limits.calls / shards.length));
    let weight = 0;
    return calls
      .toSorted((a, b) => a.ordinal - b.ordinal)
      .slice(0, most)
      .filter((call, at) => {
        weight += call.weight;
        return at === 0 || weight <= limits.weight / shards.length;
      });
  });
}

const servedLast = ({ served }: ShardOrder, shards: number[]): number[] => [
  ...served.filter((shard) => !shards.includes(shard)),
  ...shards,
];

/** A shard's batches double until they have their full size again. */
export function afterSuccess(order: ShardOrder, shards: number[], fullSize: number): ShardOrder {
  const divided = { ...order.divided };
  for (const shard of shards) {
    divided[shard] = 2 * (divided[shard] ?? fullSize);
    if (divided[shard] >= fullSize) delete divided[shard];
  }
  return { served: servedLast(order, shards), divided };
}

/** Only a shard that failed alone gets smaller batches, so that a sound one keeps its pace. */
export function afterFailure(order: ShardOrder, shards: number[], calls: number): ShardOrder {
  const size = shards.length > 1 ? Infinity : Math.ceil(calls / 4);
  const sizes = Object.fromEntries(shards.map((shard) => [shard, size]));
  return { served: servedLast(order, shards), divided: { ...order.divided, ...sizes } };
}
