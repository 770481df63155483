import { sql } from "drizzle-orm";
import { expect } from "vitest";
import { type Database, rows } from "@/db/client";
import { diagnoseQueued, type WorkerOptions } from "@/diagnosis/worker";
import { storeEvents } from "../support/events";
import { type Habit, longConversation } from "../support/long-conversation";
import { diagnoseEvents, findingsOf, START, storedFindings } from "./support";

export const log = {
  error: ({ err }: any) => {
    throw err;
  },
};

export const singly = (events: any[]) => events.map((event) => [event]);

export function take(habit: Habit, turns: number) {
  const events = longConversation(habit, START);
  return Array.from({ length: turns }, (): any => events.next().value);
}

/** Sends calls to this database as they would come live, and compares the results with those of the whole lineage. */
export function liveDelivery(db: Database) {
  /** Stores and diagnoses each batch before the next. Gives how many calls were resumed, and how many replayed. */
  async function deliver(batches: any[][], options: WorkerOptions = {}, replicas = 1) {
    const total = { resumed: 0, replayed: 0 };
    for (const batch of batches) {
      await storeEvents(db, batch);
      const workers = Array.from({ length: replicas }, () => diagnoseQueued(db, { log, ...options }));
      for (const { resumed, replayed } of await Promise.all(workers)) {
        total.resumed += resumed;
        total.replayed += replayed;
      }
    }
    return total;
  }

  const waiting = async () => (await rows(db, sql`select from diagnosis_queue`)).length;

  const lineagesOf = (events: any[]) =>
    rows<any>(
      db,
      sql`select * from lineages where id in (
      select lineage_id from outlines where call_id = any(${sql.param(events.map(({ id }) => id))}))`,
    );

  async function expectAsWhole(events: any[], name?: string) {
    const whole = diagnoseEvents(events);
    expect(await storedFindings(db, events), name).toEqual(findingsOf(events));
    const origins = await rows<any>(
      db,
      sql`select origin_call_id from findings where call_id = any(${sql.param(events.map(({ id }) => id))}) order by time`,
    );
    expect(
      origins.map((row) => row.origin_call_id),
      name,
    ).toEqual(whole.findings.map(({ origin }) => origin?.id ?? null));
    const lineages = await lineagesOf(events);
    const sum = (column: string) => lineages.reduce((total, row) => total + row[column], 0);
    expect(["calls", "replayed_blocks", "unknown_origin_blocks", "hint_calls"].map(sum), name).toEqual([
      events.length,
      whole.replayedBlocks,
      whole.unknownOriginBlocks,
      whole.removalHints.length,
    ]);
  }

  return { deliver, waiting, lineagesOf, expectAsWhole };
}
