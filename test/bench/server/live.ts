/** Long conversations, each sent a turn at a time. CPU time is read from /proc, so this needs Linux. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { rows } from "@/db/client";
import { HOUR_MS } from "@/domain/time";
import { type Habit, longConversation } from "../../support/long-conversation";
import { type Figure, median, ratios, repeat, round, type Size } from "../figure";
import { peakMiB } from "../peak-memory.mjs";
import { bytesPerCall } from "./disk";
import { type Installation, inBatches, postAll, withInstallation } from "./installation";

const TICK_MS = 10;
/** How many turns are sent between two waits for the diagnosis, on the way to those that are measured. */
const STRIDE = 10;

/** The fields of a process's `stat` after its name. */
function statOf(pid: number | string) {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Of the process and its children that have ended. */
function cpuMsOf(pid: number | string) {
  return statOf(pid)
    .slice(11, 15)
    .reduce((ms, ticks) => ms + Number(ticks) * TICK_MS, 0);
}

/** Of the server and all of Postgres, but for the connection on which the benchmark watches the queue. */
async function cpuMs({ db, server }: Installation) {
  const backends = await rows<{ pid: number; own: boolean }>(
    db,
    sql`select pid, pid = pg_backend_pid() as own from pg_stat_activity`,
  );
  const postmaster = statOf(backends.find(({ own }) => own)?.pid as number)[1] as string;
  try {
    const pids = [
      server.process.pid as number,
      postmaster,
      ...backends.filter(({ own }) => !own).map(({ pid }) => pid),
    ];
    return pids.reduce<number>((ms, pid) => ms + cpuMsOf(pid), 0);
  } catch (error) {
    // One has just ended, and now counts under the postmaster.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return cpuMs({ db, server } as Installation);
    throw error;
  }
}

let groups = 0;

/** Conversations that take their turns together, under a route of their own so that they can be counted apart. */
function conversations(product: Installation, habits: Habit[]) {
  const route = `live-${++groups}`;
  const running = habits.map((habit) => longConversation(habit, Date.now() - HOUR_MS, { route }));
  let turn = 0;

  /** Sends the next turns, a request for each, and waits until they are diagnosed. */
  async function send(turns: number) {
    function* events() {
      for (const last = turn + turns; turn < last; turn++) for (const one of running) yield one.next().value as object;
    }
    await postAll(product.server.url, product.key, inBatches(events(), running.length), 1);
    await product.diagnosed();
  }
  async function reach(target: number) {
    while (turn < target) await send(Math.min(STRIDE, target - turn));
  }
  return {
    reach,
    /** Milliseconds of CPU for each call, in the turns around `middle`. Live, each is diagnosed before the next is sent. */
    async costAt(middle: number, turns: number, how: "live" | "bulk" = "live") {
      await reach(middle - turns / 2);
      const before = await cpuMs(product);
      if (how === "bulk") await send(turns);
      else await repeat(turns, () => send(1));
      return ((await cpuMs(product)) - before) / (turns * running.length);
    },
    async check() {
      const { calls, breaks } = await product.totals(`route=${route}`);
      const broken = habits.filter((habit) => habit !== "healthy").length;
      assert.deepEqual({ calls, breaks }, { calls: turn * habits.length, breaks: (turn - 1) * broken });
      assert.deepEqual(await rows(product.db, sql`select from findings where cause = 'unknown' limit 1`), []);
    },
  };
}

const times = (count: number, habit: Habit): Habit[] => Array(count).fill(habit);

function costs({ quick, longRounds }: Size) {
  const [count, turn, span] = quick ? [3, 40, 4] : [30, 200, 20];
  return withInstallation(async (product): Promise<Figure[]> => {
    async function cost(habit: Habit) {
      const group = conversations(product, times(count, habit));
      const ms = await group.costAt(turn, span);
      await group.check();
      return ms;
    }
    /** Bulk is the mean of the turns just before the live ones and just after. */
    async function brokenCosts() {
      const group = conversations(product, times(count, "dated prompt"));
      const early = await group.costAt(turn / 10, span / 2);
      const before = await group.costAt(turn - span, span, "bulk");
      const broken = await group.costAt(turn, span);
      const after = await group.costAt(turn + span, span, "bulk");
      await group.check();
      return { early, broken, bulk: (before + after) / 2 };
    }
    await conversations(product, times(count, "dated prompt")).reach(turn / 4);
    const results = await repeat(longRounds, async () => ({
      ...(await brokenCosts()),
      healthy: await cost("healthy"),
      rewritten: await cost("first message"),
    }));
    const of = (name: keyof (typeof results)[number]) => results.map((result) => result[name]);
    const against = (what: string, top: number[], bottom: number[], atMost: number): Figure => ({
      what,
      samples: ratios(top, bottom),
      target: { atMost },
      detail: `${round(median(top))} against ${round(median(bottom))} ms`,
    });
    const rate = (ms: number[]) => round(1000 / median(ms));
    return [
      against(
        `CPU for a live call at turn ${turn}, a new prompt on every turn, against healthy`,
        of("broken"),
        of("healthy"),
        2,
      ),
      against("The same with a new first message on every turn", of("rewritten"), of("healthy"), 2),
      against(`A broken call at turn ${turn}, against turn ${turn / 10}`, of("broken"), of("early"), 10),
      {
        what: `Live calls diagnosed a second at turn ${turn}, broken, against the same in bulk`,
        samples: ratios(of("bulk"), of("broken")),
        target: { atLeast: 0.5 },
        detail: `${rate(of("broken"))} against ${rate(of("bulk"))} for each second of CPU`,
      },
    ];
  });
}

export function measureLongest({ quick }: Size) {
  const [count, turn, span] = quick ? [1, 60, 4] : [10, 2_000, 20];
  const measure = async (product: Installation): Promise<Figure[]> => {
    const group = conversations(product, [...times(count, "healthy"), ...times(count, "dated prompt")]);
    const at = async (middle: number) => ({
      ms: await group.costAt(middle, span),
      mib: peakMiB(product.server.process.pid),
    });
    const [early, late] = [await at(turn / 10), await at(turn)];
    await group.check();
    return [
      {
        what: `CPU for a live call at turn ${round(turn)}, against turn ${turn / 10}, half of them broken`,
        samples: [late.ms / early.ms],
        target: { atMost: 10 },
        detail: `${round(late.ms)} against ${round(early.ms)} ms`,
      },
      {
        what: `Peak memory with ${2 * count} live conversations at turn ${round(turn)} under a 512 MiB heap, against turn ${turn / 10}`,
        samples: [late.mib / early.mib],
        target: { atMost: 1.5 },
        detail: `${round(late.mib)} against ${round(early.mib)} MiB`,
      },
    ];
  };
  return withInstallation(measure, undefined, { NODE_OPTIONS: "--max-old-space-size=512" });
}

function disk({ quick }: Size) {
  const [count, turns] = quick ? [3, 40] : [100, 200];
  return withInstallation(async (product): Promise<Figure> => {
    const group = conversations(product, times(count, "dated prompt"));
    await group.reach(turns);
    await group.check();
    const { calls, rollups, diagnosis, findings } = await bytesPerCall(product);
    return {
      what: `Disk for each call, broken on every turn to turn ${turns}`,
      samples: [calls + rollups + diagnosis],
      unit: " B",
      target: { atMost: 800 },
      detail: `${round(calls + rollups)} for the call, ${round(diagnosis - findings)} for its outline, ${round(findings)} for its finding`,
    };
  });
}

export async function measureLive(size: Size) {
  return [...(await costs(size)), await disk(size)];
}
