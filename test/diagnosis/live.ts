import { hash } from "node:crypto";
import { sql } from "drizzle-orm";
import { expect } from "vitest";
import { type Database, rows } from "@/db/client";
import { linkOf, readLinks } from "@/db/diagnosis/links";
import { diagnoseQueued, type WorkerOptions } from "@/diagnosis/worker";
import { diffOutline } from "@/sdk/outline/delta";
import { storeEvents } from "../support/events";
import { type Habit, longConversation } from "../support/long-conversation";
import { diagnoseEvents, findingsOf, START, storedFindings } from "./support";

export const log = {
  error: ({ err }: any) => {
    throw err;
  },
};

export const singly = (events: any[]) => events.map((event) => [event]);
export const keyOf = (event: any) => ({ id: event.id, time: Date.parse(event.time) });

export function take(habit: Habit, turns: number) {
  const events = longConversation(habit, START);
  return Array.from({ length: turns }, (): any => events.next().value);
}

const tagOf = ({ id }: any) => hash("sha256", id, "base64url").slice(0, 11);
export const tagged = (event: any) => ({ ...event, outline: { ...event.outline, tag: tagOf(event) } });

/** The event with only what its outline adds to that of `base`. */
export function buildingOn(event: any, base: any) {
  const name = { id: base.id, time: base.time, tag: tagOf(base) };
  return { ...event, outline: diffOutline(tagged(event).outline, base.outline, name) };
}

/** As one process would send them. */
export const asDeltas = (events: any[]) =>
  events.map((event, at) => (at === 0 ? tagged(event) : buildingOn(event, events[at - 1])));

/** Sends calls to this database as they would come live, and compares the results with those of `check`. */
export function liveDelivery(db: Database) {
  /** Stores and diagnoses each batch before the next. */
  async function deliver(batches: any[][], options: WorkerOptions = {}, replicas = 1) {
    for (const batch of batches) {
      expect((await storeEvents(db, batch)).baseless.size).toBe(0);
      await Promise.all(Array.from({ length: replicas }, () => diagnoseQueued(db, { log, ...options })));
    }
  }

  const waiting = async () => (await rows(db, sql`select from diagnosis_queue`)).length;

  async function lineagesOf(events: any[]) {
    const links = await readLinks(db, { calls: events.map(keyOf) });
    const ids = `{${[...new Set(links.map(({ history }) => history))]}}`;
    return rows<any>(db, sql`select * from lineages where id = any(${ids}::bigint[])`);
  }

  async function expectAsWhole(events: any[], name?: string) {
    const whole = await diagnoseEvents(events);
    expect(await storedFindings(db, events), name).toEqual(await findingsOf(events));
    const origins = await rows<any>(
      db,
      sql`select origin_call_id from findings where call_id = any(${sql.param(events.map(({ id }) => id))}) order by time`,
    );
    expect(
      origins.map((row) => row.origin_call_id),
      name,
    ).toEqual(whole.findings.map(({ origin }) => origin?.id ?? null));

    // The server's digests are keyed, and so not those of `check`.
    const comparable = (links: any[]) =>
      links.map((link) => ({ ...link, system: 0, tools: 0 })).sort((a, b) => a.ref - b.ref);
    expect(comparable(await readLinks(db, { calls: events.map(keyOf) })), name).toEqual(
      comparable(whole.diagnosed.map(linkOf)),
    );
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
