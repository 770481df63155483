import type { Database } from "@/db/client";
import { followQueued } from "@/db/conversations/follow";
import { peek, peekAll, type Queued, removeQueued, SHARDS, type Waiting } from "@/db/diagnosis/queue";
import { databaseCause, isMissingPartition, isQueryTimeout } from "@/db/errors";
import { createPartition, ensurePartitions, forgetPartitions } from "@/db/retention/partitions";
import { ALWAYS_KEPT_MS } from "@/db/retention/periods";
import { outlinesPartitioning } from "@/db/schema/diagnosis";
import { convertOldOutlines, JUDGED_BEFORE } from "@/db/upgrade/convert-outlines";
import { DAY_MS, floorTo } from "@/domain/time";
import { BrokenOutline } from "../calls/lines";
import { diagnoseBatch, Overtaken } from "./batch";
import {
  afterFailure,
  afterSuccess,
  type BatchLimits,
  FIRST_ORDER,
  fairShares,
  nextShards,
  type ShardOrder,
} from "./shard-order";

const BATCH_LIMITS: BatchLimits = { calls: 4_000, weight: 12 * 2 ** 20 };
/** A longer queue is a backlog, of which a replica takes a few shards and leaves the rest to others. */
const SHORT_QUEUE = 1_000;
const SHARDS_OF_BACKLOG = 4;

/** What must be known of a batch to get past it, should it fail. */
export interface HeldBatch {
  order: ShardOrder;
  shards: number[];
  calls: number;
  first?: Pick<Queued, "shard" | "ordinal" | "id">;
}

export interface WorkerOptions {
  log?: { error: (details: object, message: string) => void };
  limits?: Partial<BatchLimits>;
  /** Where a thread that ran out of memory left off. */
  order?: ShardOrder;
  /** Told of each batch before any of it is judged. */
  onBatch?: (batch: HeldBatch) => void;
}

const SKIPPED = "an outline could not be diagnosed";

/** SQLSTATE's classes for bad data, a broken constraint and a limit passed. A missing partition is none of them. */
const BAD_DATA = /^(22|23(?!514)|54)/;

/** Whether trying the same outlines again would fail again. */
function isFaultOfData(error: unknown): boolean {
  const isOwn = [TypeError, RangeError, SyntaxError, BrokenOutline].some((kind) => error instanceof kind);
  return isOwn || BAD_DATA.test(String(databaseCause(error).code));
}

/** An import can bring outlines past their retention, whose partition any replica may have dropped since we made it. */
async function preparePartitions(db: Database, calls: Waiting[]): Promise<void> {
  for (const day of new Set(calls.map(({ time }) => floorTo(time, DAY_MS)))) {
    if (day > Date.now() - ALWAYS_KEPT_MS) await ensurePartitions(db, [outlinesPartitioning], [day]);
    else await createPartition(db, outlinesPartitioning, day);
  }
}

/** A batch that fails is made smaller until the outline at fault stands alone, and is taken out of the others' way. */
export async function getPast(
  db: Database,
  { order, shards, calls, first }: HeldBatch,
  error: unknown,
  { log }: WorkerOptions,
): Promise<ShardOrder> {
  if (calls <= 1) {
    if (!first || isQueryTimeout(error)) throw error;
    await removeQueued(db, [first]);
    log?.error({ err: databaseCause(error), call: first.id }, SKIPPED);
  }
  return afterFailure(order, shards, calls);
}

/** The shards whose turn it is, other than those passed over, and their share of a batch. */
async function nextBatch(
  db: Database,
  order: ShardOrder,
  limits: BatchLimits,
  passed: Set<number>,
  below: number,
): Promise<[number[], Waiting[][]]> {
  const all = await peekAll(db, below, SHORT_QUEUE);
  const open = SHARDS.filter((shard) => !passed.has(shard) && (!all || all.some((call) => call.shard === shard)));
  const shards = nextShards(open, all ? SHARDS.length : SHARDS_OF_BACKLOG, order);
  if (shards.length === 0) return [[], []];
  const waiting =
    all?.filter(({ shard }) => shards.includes(shard)) ?? (await peek(db, below, shards, limits.calls / 2));
  return [shards, fairShares(waiting, limits, order)];
}

async function drain(db: Database, options: WorkerOptions, below = Number.MAX_SAFE_INTEGER): Promise<void> {
  const limits = { ...BATCH_LIMITS, ...options.limits };
  const passed = new Set<number>();
  let [order, alone] = [options.order ?? FIRST_ORDER, false];
  for (;;) {
    const [shards, shares] = await nextBatch(db, order, limits, passed, below);
    if (shards.length === 0) return;
    await preparePartitions(db, shares.flat());
    let batch: HeldBatch = { order, shards, calls: 0 };
    const onRead = ([first, ...rest]: Queued[]): void => {
      const held = first && { shard: first.shard, ordinal: first.ordinal, id: first.id };
      batch = { order, shards, calls: 1 + rest.length, first: held };
      options.onBatch?.(batch);
    };
    try {
      const ends = shares.map((calls) => calls.at(-1) as Waiting);
      const unreadable = ends.length > 0 ? await diagnoseBatch(db, ends, { alone, onRead }) : undefined;
      for (const { id, reason } of unreadable ?? []) options.log?.error({ err: new Error(reason), call: id }, SKIPPED);
      if (unreadable) passed.clear();
      else for (const shard of shards) passed.add(shard);
      [order, alone] = [afterSuccess(order, shards, limits.calls), false];
    } catch (error) {
      if (isMissingPartition(error)) forgetPartitions(db);
      if (error instanceof Overtaken) alone = true;
      else if (isFaultOfData(error) || isQueryTimeout(error)) order = await getPast(db, batch, error, options);
      else throw error;
    }
    await followQueued(db);
  }
}

const upgraded = new WeakSet<Database>();

/** Works until the queue holds nothing but what other replicas are working on. */
export async function diagnoseQueued(db: Database, options: WorkerOptions = {}): Promise<void> {
  if (!upgraded.has(db)) {
    await convertOldOutlines(db);
    await drain(db, options, JUDGED_BEFORE);
    upgraded.add(db);
  }
  await drain(db, options);
  await followQueued(db);
}
