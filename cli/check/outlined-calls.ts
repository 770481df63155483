/**
 * The last line of a log may bear on its first, so no call is judged until all are read. Meanwhile they wait on disk,
 * and come back some conversations at a time.
 */

import { LRUCache } from "lru-cache";
import { tiesOf } from "@/diagnosis/calls/ties";
import type { CallRecord } from "@/domain/calls/record";
import { grouped } from "@/domain/grouped";
import type { Position } from "@/logs/record";
import { THINKING_TOKEN } from "@/logs/scrubbed-signatures";
import { diffLines, historyOf, patchLines } from "@/sdk/outline/delta";
import type { Delta, Outline } from "@/sdk/outline/format";
import { Groups } from "./groups";
import { inOrderSent, type Timed } from "./order";
import { Shelf } from "./shelf";

const RECENT_LINES = 50_000;

/** What the report says of an attempt, beside its diagnosis. */
export interface CheckedCall extends Position {
  record: CallRecord;
  /** Its version, where Claude Code built the request. */
  claudeCode?: string;
}

export interface OutlinedCall {
  call: CheckedCall;
  outline: Outline;
  /** Its place among all calls, in the order sent. */
  rank: number;
}

interface Shelved {
  call: CheckedCall;
  /** The index of the call whose lines the runs copy. */
  base?: number;
  outline: Omit<Outline, "system" | "tools" | "messages"> & Record<"system" | "tools" | "messages", Delta>;
}

/** Most calls of a conversation share this, and calls that share it are tied. Empty where nothing is known. */
function openingOf({ conversation = "" }: CallRecord, outline: Outline): string {
  const thought = historyOf(outline).find((line) => line.search(THINKING_TOKEN) >= 0);
  return thought ? `${conversation}\n${thought}` : conversation;
}

export class OutlinedCalls {
  private readonly shelf = new Shelf<Shelved>();
  private readonly groups = new Groups();
  private readonly entries: (Timed & { index: number })[] = [];
  /** By their openings. */
  private readonly recent = new LRUCache<string, { index: number; outline: Outline }>({
    maxSize: RECENT_LINES,
    sizeCalculation: ({ outline: { system, tools, messages } }) => 1 + system.length + tools.length + messages.length,
  });

  add(call: CheckedCall, outline: Outline): void {
    const { record, place, number } = call;
    const [index, opening] = [this.entries.length, openingOf(record, outline)];
    const base = this.recent.get(opening);
    if (opening) this.recent.set(opening, { index, outline });
    const messages = base ? diffLines(outline.messages, historyOf(base.outline)) : outline.messages;
    const system = base ? diffLines(outline.system, base.outline.system) : outline.system;
    const tools = base ? diffLines(outline.tools, base.outline.tools) : outline.tools;
    this.shelf.add({ call, base: base?.index, outline: { ...outline, system, tools, messages } });
    const newLines = messages.filter((part) => typeof part === "string");
    this.groups.add(tiesOf(record, outline, newLines), base?.index);
    const time = record.time_estimated ? undefined : Date.parse(record.time);
    this.entries.push({ file: place.file, number, time, index });
  }

  /** Each is whole groups, with this many calls at least, and can be diagnosed by itself. */
  *batches(size: number): Generator<OutlinedCall[]> {
    const ranks = new Uint32Array(this.entries.length);
    for (const [rank, { index }] of inOrderSent(this.entries).entries()) ranks[index] = rank;
    let batch: OutlinedCall[] = [];
    for (const group of grouped(ranks.keys(), (index) => this.groups.groupOf(index)).values()) {
      for (const call of this.read(group, ranks)) batch.push(call);
      if (batch.length < size) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  }

  close(): void {
    this.shelf.close();
  }

  /** A base is of the same group, and stands before what builds on it. */
  private *read(group: number[], ranks: Uint32Array): Generator<OutlinedCall> {
    const outlines = new Map<number | undefined, Outline>();
    for (const index of group) {
      const { call, base, outline: delta } = this.shelf.at(index);
      const earlier = outlines.get(base);
      const outline = {
        ...delta,
        system: patchLines(delta.system, earlier?.system ?? []),
        tools: patchLines(delta.tools, earlier?.tools ?? []),
        messages: patchLines(delta.messages, earlier ? historyOf(earlier) : []),
      };
      outlines.set(index, outline);
      yield { call, outline, rank: ranks[index] as number };
    }
  }
}
