import { hash } from "node:crypto";
import type { QueuedCall } from "@/db/diagnosis/take-queued";
import { toIso } from "@/metrics/time";
import type { Outline } from "@/sdk/outline/format";
import { type Anchor, isUnique, madeAnchors, replayedAnchors } from "../diagnosis/anchors";
import type { Linkable } from "../diagnosis/link";
import type { MessageReader } from "../diagnosis/message";
import { type OutlinedCall, outlinedCall } from "../diagnosis/outlined-call";

/** A call of a lineage, stored already or fresh from the queue. */
export interface Member extends OutlinedCall, Linkable {
  serial: number;
  /** The outline's system blocks, tools, messages and response, in a row. */
  lines: string[];
  /** Only for a new one. */
  queued?: QueuedCall;
}

/** An anchor is stored as 52 bits of its digest, and a last bit that says whether it is unique. */
export const isUniqueNumber = (anchor: number): boolean => anchor % 2 === 1;

/** Makes the members of one batch, in which the same anchors come up again and again. */
export function createMemberReader(read: MessageReader): (queued: QueuedCall, serial: number) => Member {
  const numbers = new Map<Anchor, number>();
  function numberOf(anchor: Anchor): number {
    let number = numbers.get(anchor);
    if (number === undefined) {
      number = Number.parseInt(hash("sha256", anchor).slice(0, 13), 16) * 2 + Number(isUnique(anchor));
      numbers.set(anchor, number);
    }
    return number;
  }

  return (queued, serial) => {
    // Ingest queues only what `parseOutline` has passed.
    const outline = queued.outline as Outline;
    const entries = queued.entries?.map(([type, path, reason]) => ({
      type,
      path: path ?? undefined,
      reason: reason ?? undefined,
    }));
    const { id, account, environment, model, counts } = queued;
    const conversation = queued.conversation ?? undefined;
    const facts = { id, time: toIso(queued.time), account, environment, conversation, model, counts };
    const call = outlinedCall({ ...facts, input_transformations: entries }, outline, read);
    return {
      ...call,
      serial,
      lines: outline.system.concat(outline.tools, outline.messages, outline.response ?? []),
      made: madeAnchors(call, read).map(numberOf),
      replayed: replayedAnchors(call, read).map(numberOf),
      queued,
    };
  };
}
