import type { WaitingShard } from "@/db/diagnosis/queue";

/**
 * Shards take turns, so that neither a backlog nor a fault in one keeps the others waiting. This is plain data, since
 * it must outlive a thread that runs out of memory.
 */
export interface Rota {
  /** The shards that have had a turn, the latest last. */
  served: number[];
  /** The batch size of each shard that was in a batch that failed. While there are any, a batch holds one shard. */
  divided: Record<number, number>;
}

export const NEW_ROTA: Rota = { served: [], divided: {} };

export function inTurn(waiting: WaitingShard[], { served }: Rota): WaitingShard[] {
  return waiting.toSorted((a, b) => served.indexOf(a.shard) - served.indexOf(b.shard));
}

/** A shard that has emptied, or whose batches have their full size again, is no longer in doubt. */
export function withoutCleared(rota: Rota, waiting: WaitingShard[], fullSize: number): Rota {
  const sizes = waiting.map(({ shard }) => [shard, rota.divided[shard] ?? fullSize] as const);
  return { ...rota, divided: Object.fromEntries(sizes.filter(([, size]) => size < fullSize)) };
}

function afterTurn({ served, divided }: Rota, shards: number[], sizes: number[][]): Rota {
  return {
    served: [...served.filter((shard) => !shards.includes(shard)), ...shards],
    divided: { ...divided, ...Object.fromEntries(sizes) },
  };
}

export function afterSuccess(rota: Rota, shards: number[]): Rota {
  const doubled = shards.flatMap((shard) => (rota.divided[shard] ? [[shard, 2 * rota.divided[shard]]] : []));
  return afterTurn(rota, shards, doubled);
}

export function afterFailure(rota: Rota, shards: number[], calls: number): Rota {
  const quartered = shards.map((shard) => [shard, Math.ceil(calls / 4)]);
  return afterTurn(rota, shards, quartered);
}
