/** Chooses the id under which a limited key's call is stored, so that only calls inside the limit make it a duplicate. */

import type { Holder } from "@/db/calls/id-holders";
import { type NewCall, withIds } from "@/db/calls/new-call";

/** An id that a call could be stored under. */
export interface Slot {
  id: string;
  holders: Holder[];
}

/** For each id as it was sent: that id, then its aliases, up to the first with no holder outside the limit. */
export type Slots = Map<string, Slot[]>;

export interface Placement {
  /** Each call as it was sent, and as it is to be stored. A duplicate is left out. */
  placed: Map<NewCall, NewCall>;
  /** The ids that a call known by its id alone has passed over. A later report of that call must pass them too. */
  passed: Pick<NewCall, "id" | "time">[];
}

/** Whether `storeCalls` would take the call for a duplicate of this holder. */
const blocks = ({ isClaim, time }: Holder, call: NewCall): boolean => isClaim || call.isKnownById || time === call.time;

/** Adds each placed call to the holders in `slots`, where the calls after it meet it. */
export function place(calls: NewCall[], slots: Slots): Placement {
  const placement: Placement = { placed: new Map(), passed: [] };
  for (const call of calls) {
    const own = slots.get(call.id) as Slot[];
    if (own.some(({ holders }) => holders.some((holder) => holder.isInside && blocks(holder, call)))) continue;
    const free = own.findIndex(({ holders }) => !holders.some((holder) => blocks(holder, call)));
    const { id, holders } = own[free] as Slot;
    const base = call.outlined?.outline.base;
    const ofBase =
      base &&
      slots.get(base.id)?.find((slot) => slot.holders.some(({ isInside, time }) => isInside && time === base.time));
    placement.placed.set(call, withIds(call, { id, base: ofBase?.id }));
    holders.push({ id, time: call.time, isClaim: call.isKnownById, isInside: true });
    if (call.isKnownById)
      placement.passed.push(...own.slice(0, free).map((slot) => ({ id: slot.id, time: call.time })));
  }
  return placement;
}
