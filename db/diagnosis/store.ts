import { type SQL, sql } from "drizzle-orm";
import type { Call, CallKey, Labels } from "@/diagnosis/calls/call";
import type { Head } from "@/diagnosis/calls/head";
import type { Store } from "@/diagnosis/calls/known-calls";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import { isAmongCalls } from "../calls/by-key";
import { type Executor, rows } from "../client";
import { numberList, timeList } from "../sql/lists";
import { epochMs } from "../sql/time";
import { readHeads } from "./lineages";
import { isAmong, readOutlines } from "./outlines";

const KEEP_ALIVE_MS = 20_000;

const earliest = (times: readonly number[]): number => times.reduce((least, time) => Math.min(least, time));
const latest = (times: readonly number[]): number => times.reduce((most, time) => Math.max(most, time));

/** One look-up in the index for each key. Asked for any of many at once, it would take time in their square. */
const listedUnder = (keys: readonly number[], since: number): SQL =>
  sql`join unnest(${numberList(keys)}) as sought(key) on listed @> array[key] where call_time >= ${toIso(since)}`;

/** Every query reads one table, for many conversations at once, so that it serves Citus as it is. */
export class StoredCalls implements Store {
  private readonly sought: { keys: readonly number[]; since: number }[] = [];
  private readonly lineagesMet = new Set<number>();
  private readonly headsRead = new Set<number>();
  private spokeAt = performance.now();

  constructor(private readonly db: Executor) {}

  private async read(from: SQL, withLines?: boolean): Promise<Call[]> {
    const calls = await readOutlines(this.db, from, withLines);
    for (const { lineage } of calls) this.lineagesMet.add(lineage);
    return calls;
  }

  at(keys: readonly CallKey[]): Promise<Call[]> {
    return this.read(sql`where ${isAmong(keys)}`, true);
  }

  listedUnder(keys: readonly number[], since: number): Promise<Call[]> {
    this.sought.push({ keys, since });
    return this.read(listedUnder(keys, since));
  }

  basesOf(calls: readonly Call[]): Promise<Call[]> {
    // These conditions lead to the index on time, and away from that on chains, which would read each whole.
    return this.read(
      sql`where call_time = any(${timeList(calls.map(({ lines }) => lines.base?.time ?? 0))})
        and chain + 0 = any(${numberList(calls.map(({ lines }) => lines.chain))}::int[]) and call_id is not null`,
      true,
    );
  }

  chainsOf(calls: readonly Call[]): Promise<Call[]> {
    const times = calls.map(({ time }) => time);
    return this.read(
      sql`where chain = any(${numberList(new Set(calls.map(({ lines }) => lines.chain)))}::int[])
        and call_time between ${toIso(floorTo(earliest(times), DAY_MS))} and ${toIso(latest(times))}`,
      true,
    );
  }

  since(starts: readonly { lineage: number; time: number }[]): Promise<Call[]> {
    const times: Record<number, number> = {};
    for (const { lineage, time } of starts) times[lineage] = Math.min(time, times[lineage] ?? time);
    return this.read(sql`where lineage_id = any(${numberList(Object.keys(times))})
      and call_time >= ${toIso(earliest(Object.values(times)))}
      and ${epochMs("call_time")} >= (${JSON.stringify(times)}::jsonb -> lineage_id::text)::float8`);
  }

  naming(wanted: readonly { lineage: number; clues: number[] }[]): Promise<Call[]> {
    const keys = wanted.flatMap(({ clues }) => clues.flatMap((clue) => [2 * clue, 2 * clue + 1]));
    return this.read(sql`where lineage_id = any(${numberList(new Set(wanted.map(({ lineage }) => lineage)))})
      and exists (select from unnest(listed || unlisted) as named(key) where key = any(${numberList(keys)}))`);
  }

  async labelsOf(calls: readonly Call[]): Promise<(Labels | undefined)[]> {
    const found = await rows<CallKey & Record<keyof Labels, string | null>>(
      this.db,
      sql`select id, ${epochMs("time")} as time, account, conversation, end_user as "user" from calls where ${isAmongCalls(calls)}`,
    );
    const byKey = new Map(found.map((row) => [`${row.time} ${row.id}`, row]));
    return calls.map(({ id, time }) => {
      const row = byKey.get(`${time} ${id}`);
      return (
        row && { account: row.account ?? "", conversation: row.conversation ?? undefined, user: row.user ?? undefined }
      );
    });
  }

  async heads(lineages: readonly number[]): Promise<Head[]> {
    const heads = await readHeads(this.db, lineages);
    for (const lineage of lineages) this.lineagesMet.add(lineage);
    for (const { id } of heads) this.headsRead.add(id);
    return heads;
  }

  /** A transaction that is silent for long is taken for a frozen replica's, and ended. */
  keepAlive(): Promise<void> | undefined {
    if (performance.now() - this.spokeAt < KEEP_ALIVE_MS) return undefined;
    this.spokeAt = performance.now();
    return this.db.execute(sql`select`).then(() => undefined);
  }

  /** Whether a batch later than the one of this number has changed anything that was read, or was looked for. */
  async hasChangedSince(batch: number): Promise<boolean> {
    const lineages = new Set(this.lineagesMet);
    for (const { keys, since } of this.sought) {
      const query = sql`select distinct lineage_id::float8 as id from outlines ${listedUnder(keys, since)}`;
      for (const { id } of await rows<{ id: number }>(this.db, query)) lineages.add(id);
    }
    const now = await rows<{ id: number; batch: number }>(
      this.db,
      sql`select id::float8, batch::float8 from lineages where id = any(${numberList(lineages)})`,
    );
    return (
      now.some((head) => head.batch > batch) ||
      now.filter(({ id }) => this.headsRead.has(id)).length < this.headsRead.size
    );
  }
}
