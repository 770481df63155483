import type { WaitingShard } from "@/db/diagnosis/queue";

/**
 * Shards take turns, so that neither a backlog nor a fault in one keeps the others waiting. This is plain data, since
 * it must outlive a thread that runs out of memory.
 */
export interface Rota {
  /** The shards that have had a turn, the latest last. */
  served: number[];
  /** The most calls in a batch, for each shard of one that failed. While there are any, a batch holds one shard. */
  divided: Record<number, number>;
}

export const NEW_ROTA: Rota = { served: [], divided: {} };

export function inTurn(waiting: WaitingShard[], { served }: Rota): WaitingShard[] {
  return waiting.toSorted((a, b) => served.indexOf(a.shard) - served.indexOf(b.shard));
}

/** A shard that has emptied is no longer in doubt. */
export function withoutEmptied(rota: Rota, waiting: WaitingShard[]): Rota {
  const sizes = Object.entries(rota.divided).filter(([key]) => waiting.some(({ shard }) => shard === Number(key)));
  return { ...rota, divided: Object.fromEntries(sizes) };
}

const servedLast = ({ served }: Rota, shards: number[]): number[] => [
  ...served.filter((shard) => !shards.includes(shard)),
  ...shards,
];

/** A shard's batches double until they have their full size again. */
export function afterSuccess(rota: Rota, shards: number[], fullSize: number): Rota {
  const divided = { ...rota.divided };
  for (const shard of shards) {
    divided[shard] = 2 * (divided[shard] ?? fullSize);
    if (divided[shard] >= fullSize) delete divided[shard];
  }
  return { served: servedLast(rota, shards), divided };
}

/** Only a shard that failed alone gets smaller batches, so that a sound one keeps its pace. */
export function afterFailure(rota: Rota, shards: number[], calls: number): Rota {
  const size = shards.length > 1 ? Infinity : Math.ceil(calls / 4);
  const sizes = Object.fromEntries(shards.map((shard) => [shard, size]));
  return { served: servedLast(rota, shards), divided: { ...rota.divided, ...sizes } };
}
