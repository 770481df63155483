/**
 * For a limited key, a call outside its limit does not exist. Its calls are written like any others, and only those
 * that are left over are looked into: one whose id is taken outside the limit is then stored under an alias.
 */

import { closeIds } from "@/db/calls/id-holders";
import { idsOf, type NewCall } from "@/db/calls/new-call";
import type { Stored } from "@/db/calls/store-calls";
import type { Database } from "@/db/client";
import type { Limit } from "@/domain/access/limit";
import type { Writer } from "../writer";
import { type Placement, place } from "./place";
import { readSlots } from "./slots";

/** A second is needed only when another sender takes the same id at the same moment. */
const MOST_ATTEMPTS = 10;

/** Whether a call has an id that an earlier one has or builds on. Then it matters which is stored first. */
function dependsOnOrder(calls: NewCall[]): boolean {
  const named = new Set<string | undefined>();
  return calls.some((call) => {
    if (named.has(call.id)) return true;
    named.add(call.id).add(idsOf(call).base);
    return false;
  });
}

async function placeWithin(db: Database, calls: NewCall[], limit: Limit): Promise<Placement["placed"]> {
  const { placed, passed } = place(calls, await readSlots(db, calls, limit));
  await closeIds(db, passed);
  return placed;
}

export async function writeWithin(db: Database, writer: Writer, calls: NewCall[], limit: Limit): Promise<Stored> {
  const first = dependsOnOrder(calls) ? undefined : await writer.write(calls);
  const stored = new Set(calls.filter((call) => first?.stored.has(call)));
  let left = calls.filter((call) => !stored.has(call));
  for (let attempt = 0; left.length > 0; attempt++) {
    if (attempt === MOST_ATTEMPTS) throw new Error("Other senders kept taking the ids of a batch");
    const placed = await placeWithin(db, left, limit);
    const written = await writer.write([...placed.values()]);
    for (const [sent, call] of placed) if (written.stored.has(call)) stored.add(sent);
    left = [...placed.keys()].filter((sent) => !stored.has(sent));
    if (left.every((sent) => written.baseless.has(placed.get(sent) as NewCall))) break;
  }
  return { stored, baseless: new Set(left) };
}
