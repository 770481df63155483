import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify/sync";
import { sql } from "drizzle-orm";
import { toRow } from "@/db/calls/call-row";
import { newCall } from "@/db/calls/new-call";
import { type Database, rows } from "@/db/client";
import { isOffTime } from "@/domain/health/arrival";
import { HOUR_MS, toIso } from "@/domain/time";
import { parseEvent } from "@/ingest/parse-event";
import { plainCount } from "../../support/plain-count";
import { type Figure, median, ratios, repeat, round, type Size, timed } from "../figure";
import { asHooksSend } from "./as-sent";
import { type Installation, inBatches, postAll, withInstallation } from "./installation";
import { type TrafficShape, traffic } from "./traffic";

export const BATCH = 500;
export const BATCH_SENDERS = 4;
const SMALL_SENDERS = 64;

let lastSeed = 100;
const RUN = Date.now().toString(36);

/** An hour of calls, under a route of their own so that they can be counted apart. */
export function freshEvents(calls: number, shape: Partial<TrafficShape> = {}) {
  const seed = ++lastSeed;
  const to = Date.now();
  return [...traffic({ seed, calls, from: to - HOUR_MS, to, labels: { route: `${RUN}-${seed}` }, ...shape })];
}
type Events = ReturnType<typeof freshEvents>;

/** Events a second: until each is committed, and until its diagnosis and its conversation are too. */
export async function ingestRate(product: Installation, events: Events, batch: number, senders: number) {
  // A hook sends one batch at a time, so that what an outline builds on is there before it.
  const hooks = events[0]?.outline ? asHooksSend(events, senders) : undefined;
  const streams = (hooks ?? [events]).map((stream) => [...inBatches(stream, batch)]);
  const sendingMs = await timed(() =>
    Promise.all(streams.map((bodies) => postAll(product.server.url, product.key, bodies, hooks ? 1 : senders))),
  );
  const waitingMs = await timed(product.diagnosed);
  const breaks = events[0]?.outline ? events.filter((event) => event.expect_break).length : null;
  const totals = await product.totals(`route=${events[0]?.route}`);
  assert.deepEqual(totals, { ...totals, ...plainCount(events), breaks });
  return { stored: (1000 * events.length) / sendingMs, diagnosed: (1000 * events.length) / (sendingMs + waitingMs) };
}

export function topRate(product: Installation, calls: number) {
  return ingestRate(product, freshEvents(calls), BATCH, BATCH_SENDERS);
}

async function assertStored(db: Database, events: Events) {
  const ids = sql.param(events.map(({ id }) => id));
  const [stored] = await rows(db, sql`select count(*)::int as calls from calls where id = any(${ids}::text[])`);
  assert.deepEqual(stored, { calls: events.length });
}

/** The row that ingest would store now. */
function rowOf(event: object) {
  const { call } = parseEvent(event) as any;
  const { time, source, settings } = newCall({ call });
  const now = Date.now();
  return toRow(call, source.id, settings.id, isOffTime(time, now) ? toIso(now) : undefined);
}

async function copyRate({ db }: Installation, events: Events) {
  const records = events.map(rowOf);
  const columns = [...new Set(records.flatMap(Object.keys))];
  const halves = [records.slice(0, records.length / 2), records.slice(records.length / 2)].map((half) =>
    stringify(half, { columns }),
  );
  const copy = async (csv: string) =>
    pipeline([csv], await db.$client.unsafe(`copy calls (${columns}) from stdin csv`).writable());
  const ms = await timed(() => Promise.all(halves.map(copy)));
  await assertStored(db, events);
  return events.length / (ms / 1000);
}

async function bareRate({ db, databaseUrl }: Installation, calls: number) {
  const child = fork(path.join(import.meta.dirname, "bare-insert.ts"), [databaseUrl]);
  try {
    const [{ port }] = await once(child, "message");
    const send = (bodies: Buffer[]) => timed(() => postAll(`http://127.0.0.1:${port}`, "", bodies, SMALL_SENDERS));
    await send([...inBatches(freshEvents(calls / 4), 1)]);
    const events = freshEvents(calls);
    const ms = await send([...inBatches(events, 1)]);
    await assertStored(db, events);
    return calls / (ms / 1000);
  } finally {
    child.kill();
  }
}

export function measureIngest({ quick, rounds }: Size) {
  const [plain, outlined, single] = quick ? [5_000, 1_000, 1_000] : [60_000, 20_000, 12_000];
  return withInstallation(async (product): Promise<Figure[]> => {
    async function measureRound() {
      const { stored: batched, diagnosed: followed } = await topRate(product, plain);
      const copy = await copyRate(product, freshEvents(plain));
      // From 1 to 79 messages, so 40 on average.
      const histories = freshEvents(outlined, { outlines: "all", turns: 40 });
      return {
        ...{ batched, followed, copy },
        outlined: (await ingestRate(product, histories, BATCH, BATCH_SENDERS)).diagnosed,
        single: (await ingestRate(product, freshEvents(single), 1, SMALL_SENDERS)).stored,
        bare: await bareRate(product, single),
      };
    }
    await topRate(product, plain / 5);
    const results = await repeat(rounds, measureRound);
    const compare = (what: string, ours: string, theirs: string, atLeast?: number): Figure => {
      const [top = [], bottom = []] = [ours, theirs].map((name) => results.map((result) => result[name]));
      const detail = `${round(median(top))} against ${round(median(bottom))} a second`;
      return { what, samples: ratios(top, bottom), target: atLeast ? { atLeast } : undefined, detail };
    };
    return [
      compare("Ingest in batches of 500, against `COPY`", "batched", "copy", 0.3),
      compare("The same calls until their conversations are stored, against the calls alone", "followed", "batched"),
      compare(
        "With outlines of 40 messages as the hooks send them, until diagnosed, against plain ingest",
        "outlined",
        "batched",
        0.5,
      ),
      compare("One event a request from 64 senders, against a bare `INSERT`", "single", "bare", 1),
    ];
  });
}
