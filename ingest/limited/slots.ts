import { readHolders } from "@/db/calls/id-holders";
import { keyedHex } from "@/db/calls/keyed-ids";
import type { NewCall } from "@/db/calls/new-call";
import type { Database } from "@/db/client";
import { digestKey } from "@/db/secrets/keyring";
import type { Limit } from "@/domain/access/limit";
import { WIRE_LIMITS } from "@/sdk/event";
import type { Slots } from "./place";

const SUFFIX_CHARS = 16;

/** The suffix is keyed, or a sender could ask whether an alias is taken by sending it as an id. */
function aliasOf(key: Buffer, id: string, number: number): string {
  const start = id.slice(0, WIRE_LIMITS.textChars - SUFFIX_CHARS - 1).toWellFormed();
  return `${start}~${keyedHex(key, `alias:${number}:${id}`, SUFFIX_CHARS)}`;
}

/** The slots of these calls and of their outlines' bases. */
export async function readSlots(db: Database, calls: NewCall[], limit: Limit): Promise<Slots> {
  const named = [...calls, ...calls.flatMap(({ outlined }) => outlined?.outline.base ?? [])];
  const times = named.map(({ time }) => time);
  const slots: Slots = new Map(named.map(({ id }) => [id, []]));
  const key = await digestKey(db);
  for (let number = 0, open = [...slots.keys()]; open.length > 0; number++) {
    const ids = open.map((sent) => (number === 0 ? sent : aliasOf(key, sent, number)));
    const holders = await readHolders(db, ids, times, limit);
    for (const [at, id] of ids.entries()) slots.get(open[at] as string)?.push({ id, holders: holders.get(id) ?? [] });
    open = open.filter((_, at) => holders.get(ids[at] as string)?.some(({ isInside }) => !isInside));
  }
  return slots;
}
