import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { seriesSource } from "@/db/alerts/series-source";
import { arrivalAt, type NewCall, newCall } from "@/db/calls/new-call";
import { storeCalls } from "@/db/calls/store-calls";
import { connect, type Database, disconnect } from "@/db/client";
import { startEmbedded } from "@/db/embedded/start";
import { migrate } from "@/db/migrate";
import { diagnoseQueued } from "@/diagnosis/worker";
import type { SeriesSource } from "@/domain/alerts/series";
import { floorTo, MINUTE_MS } from "@/domain/time";
import { type ParsedEvent, parseEvent } from "@/ingest/parse-event";
import { entry } from "../../support/events";
import "../../support/secret";
import type { Conversation } from "./traffic";

// The simulated calls have fixed dates, and a range past their retention would be widened to whole days.
process.env.BINDWATCH_RETAIN_CALLS_DAYS = "3650";

const BATCH = 5000;

const FAULTS = {
  prefix_dropped_calls: { input_transformations: [entry()] },
  prefix_allowed_calls: { input_transformations: [entry("thinking_mismatch_allowed")] },
  prefix_rejected_calls: { status: 400, error: { kind: "prefix_binding" } },
  signature_error_calls: { status: 400, error: { kind: "signature" } },
};

interface Row {
  event: object;
  /** How many calls it counts for. */
  weight: number;
}

/**
 * The rows for the calls that `keeps` picks. A conversation's first call and all of a broken one's are stored as they
 * are. The other calls of a minute are one row that counts them all, which gives every query the same sums from a
 * tenth of the rows.
 */
function rowsOf(
  all: readonly Conversation[],
  linked: boolean,
  keeps: (conversation: Conversation, time: number) => boolean,
) {
  const rows: Row[] = [];
  const pools = new Map<string, Row & { event: { time: number } }>();
  for (const [index, conversation] of all.entries()) {
    const { group, fault, times, brokenFrom, arrival } = conversation;
    const labels = JSON.stringify([group, arrival !== undefined]);
    for (const [call, exact] of times.entries()) {
      if (!keeps(conversation, exact)) continue;
      const event = { model: "claude-fable-5-1", ...group, time: Math.floor(exact), arrival: arrival?.(exact) };
      if (call >= brokenFrom || (linked && (call === 0 || brokenFrom < times.length))) {
        const fields = { conversation: linked ? `c${index}` : undefined, ...(call >= brokenFrom && FAULTS[fault]) };
        rows.push({ event: { ...event, ...fields }, weight: 1 });
        continue;
      }
      const key = labels + floorTo(exact, MINUTE_MS);
      const pool = pools.get(key);
      pools.set(key, { event: pool && pool.event.time > exact ? pool.event : event, weight: (pool?.weight ?? 0) + 1 });
    }
  }
  return [...rows, ...pools.values()];
}

function toCall({ event, weight }: Row): NewCall {
  const { arrival, ...fields } = event as { arrival?: number };
  const healthy = "error" in fields ? {} : { input_transformations: [] };
  const parsed = parseEvent({ id: `msg_${randomUUID()}`, ...healthy, ...fields }) as ParsedEvent;
  const counts = Object.fromEntries(Object.entries(parsed.call.counts).map(([name, count]) => [name, count * weight]));
  return newCall(
    { ...parsed, call: { ...parsed.call, counts } },
    arrival === undefined ? undefined : arrivalAt(arrival),
  );
}

/** Stores simulated calls as ingest does, and lets the background work catch up. */
export async function storeTraffic(
  db: Database,
  all: readonly Conversation[],
  { linked = true, keeps = (_: Conversation, __: number) => true } = {},
) {
  const rows = rowsOf(all, linked, keeps).sort((a: any, b: any) => a.event.time - b.event.time);
  for (let start = 0; start < rows.length; start += BATCH)
    await storeCalls(db, rows.slice(start, start + BATCH).map(toCall));
  await diagnoseQueued(db);
  if (rows.length > BATCH / 5) await db.execute(sql`analyze`);
}

const TEMPLATE = `bindwatch_bench_${process.pid}`;
let server: { url: string; admin: Database };

function open(name: string) {
  return connect(Object.assign(new URL(server.url), { pathname: name }).href, { timeoutSeconds: 0 });
}

/** Runs the benchmark on the Postgres at DATABASE_URL, or else on an embedded one. */
export async function withPostgres(work: () => Promise<void>) {
  const folder = mkdtempSync(path.join(tmpdir(), "bindwatch-bench-"));
  const postgres = process.env.DATABASE_URL ? undefined : await startEmbedded(folder);
  const url = postgres?.url ?? String(process.env.DATABASE_URL);
  server = { url, admin: connect(url, { timeoutSeconds: 0 }) };
  try {
    await server.admin.execute(sql.raw(`create database ${TEMPLATE}`));
    const template = open(TEMPLATE);
    await migrate(template, path.join(import.meta.dirname, "../../../db/migrations"));
    await disconnect(template);
    await work();
  } finally {
    await server.admin.execute(sql.raw(`drop database if exists ${TEMPLATE} with (force)`));
    await disconnect(server.admin);
    await postgres?.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function inEmptyDatabase<Result>(work: (db: Database) => Promise<Result>) {
  const name = `${TEMPLATE}_trial`;
  await server.admin.execute(sql.raw(`create database ${name} template ${TEMPLATE}`));
  const db = open(name);
  try {
    return await work(db);
  } finally {
    await disconnect(db);
    await server.admin.execute(sql.raw(`drop database ${name} with (force)`));
  }
}

/** Gives `work` the product's own queries, on a database that holds just these conversations. */
export function withTraffic<Result>(
  all: readonly Conversation[],
  linked: boolean,
  work: (source: SeriesSource) => Promise<Result>,
) {
  return inEmptyDatabase(async (db) => {
    await storeTraffic(db, all, { linked });
    return work(seriesSource(db));
  });
}
