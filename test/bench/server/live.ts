/** Long conversations, each sent a turn at a time and as the hooks send it. */

import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { sql } from "drizzle-orm";
import { rows } from "@/db/client";
import { HOUR_MS, toIso } from "@/domain/time";
import { OUTLINE_LIMITS } from "@/sdk/outline/format";
import { type Habit, longConversation } from "../../support/long-conversation";
import { type Figure, median, ratios, repeat, round, type Size, timed } from "../figure";
import { peakMiB } from "../peak-memory.mjs";
import { createShortener } from "./as-sent";
import { cpuMs } from "./cpu";
import { bytesPerCall } from "./disk";
import { type Installation, inBatches, postAll, withInstallation } from "./installation";

/** How many turns are sent between two waits for the diagnosis, on the way to those that are measured. */
const STRIDE = 50;

const digest = (seed: string) => hash("sha256", seed, "base64url").slice(0, 11);

/** Another attempt, a moment before this call. */
function beside(event: any, outline: object, fields: object = {}) {
  const time = toIso(Date.parse(event.time) - 1);
  return { ...event, id: `${event.id}x`, time, outline: { ...event.outline, ...outline }, ...fields };
}

function refused(event: any) {
  const { messages } = event.outline;
  const last = messages.length - 2;
  const damaged = messages.with(last, `a k${digest(event.id)}${messages[last].slice(14)}`);
  const error = { kind: "signature", hint_path: `messages.${last}.content.0` };
  return beside(
    event,
    { messages: damaged, response: undefined },
    { status: 400, error, input_transformations: undefined },
  );
}

function forked(event: any) {
  const messages = [...event.outline.messages.slice(0, -5), `u t${digest(event.id)}:20`];
  return beside(event, { messages, response: `a k${digest(`${event.id} k`)} t${digest(`${event.id} t`)}:200` });
}

/** For each way to take a step: the calls that are sent one by one, and which of them are measured. */
const STEPS = {
  next: (next: () => any) => ({ measured: [next()], after: [] }),
  late: (next: () => any) => ({ measured: [next(), next()].reverse(), after: [] }),
  refused: (next: () => any, event = next()) => ({ measured: [refused(event)], after: [event] }),
  forked: (next: () => any, event = next()) => ({ measured: [forked(event)], after: [event] }),
};
type Step = keyof typeof STEPS;

let groups = 0;

/** Conversations that take their turns together, under a route of their own so that they can be counted apart. */
function conversations(product: Installation, habit: Habit, count: number) {
  const route = `live-${++groups}`;
  const running = Array.from({ length: count }, () => longConversation(habit, Date.now() - HOUR_MS, { route }));
  const shorten = createShortener();
  const sent = { turns: 0, refused: 0, forked: 0 };

  /** Gives the bytes sent, once all is diagnosed. */
  async function send(events: any[]) {
    const bodies = [...inBatches(events.map(shorten), count)];
    await postAll(product.server.url, product.key, bodies, 1);
    await product.diagnosed();
    return bodies.reduce((bytes, body) => bytes + body.length, 0);
  }
  async function reach(turn: number) {
    while (sent.turns < turn) {
      const turns = Math.min(STRIDE, turn - sent.turns);
      await send(Array.from({ length: turns }, () => running.map((one) => one.next().value)).flat());
      sent.turns += turns;
    }
  }
  return {
    reach,
    /** The CPU and the bytes of each call, over the next steps. Each call is diagnosed before the next is sent. */
    async costOf(step: Step, steps: number) {
      const total = { ms: 0, bytes: 0, calls: 0 };
      await repeat(steps, async () => {
        const taken = running.map((one) => STEPS[step](() => one.next().value));
        const before = await cpuMs(product);
        for (const at of taken[0]?.measured.keys() ?? []) {
          total.bytes += await send(taken.map(({ measured }) => measured[at]));
          total.calls += count;
        }
        total.ms += (await cpuMs(product)) - before;
        await send(taken.flatMap(({ after }) => after));
        sent.turns += step === "late" ? 2 : 1;
        if (step === "refused" || step === "forked") sent[step]++;
      });
      return { ms: total.ms / total.calls, bytes: total.bytes / total.calls };
    },
    async check() {
      const { calls, breaks } = await product.totals(`route=${route}`);
      const broken = habit === "healthy" ? 0 : (sent.turns - 1) * count;
      assert.deepEqual({ calls, breaks }, { calls: (sent.turns + sent.forked) * count, breaks: broken });
      const others = await rows(
        product.db,
        sql`select cause, count(*)::int as findings from labelled_findings where route = ${route} and breaks = 0 group by 1`,
      );
      assert.deepEqual(others, sent.refused ? [{ cause: "signature_changed", findings: sent.refused * count }] : []);
      assert.deepEqual(await rows(product.db, sql`select from findings where cause = 'unknown' limit 1`), []);
    },
  };
}

function against(what: string, top: number[], bottom: number[], atMost: number, unit = "ms"): Figure {
  const detail = `${round(median(top))} against ${round(median(bottom))} ${unit}`;
  return { what, samples: ratios(top, bottom), target: { atMost }, detail };
}

/** How long a call of another account waits for its cause, behind three outlines near the size limit. */
async function delayBehindLargest(product: Installation, quick: boolean) {
  const turns = quick ? 500 : OUTLINE_LIMITS.lines / 2 - 10;
  const largest = [0, 1, 2].map((chat) => {
    const event: any = longConversation("healthy", Date.now() - HOUR_MS, { account: "large" }).next().value;
    const turn = (at: number) => [
      `a k${digest(`${chat} k${at}`)} t${digest(`${chat} t${at}`)}:9`,
      `u t${digest(`${chat} u${at}`)}:9`,
    ];
    event.outline.messages.push(...Array.from({ length: turns }, (_, at) => turn(at)).flat());
    return event;
  });
  const other = longConversation("dated prompt", Date.now() - HOUR_MS, { account: "other" });
  const calls: any[] = [other.next().value, other.next().value];
  await postAll(product.server.url, product.key, inBatches(largest, 1), 1);
  return timed(async () => {
    await postAll(product.server.url, product.key, inBatches(calls, 2), 1);
    await product.diagnosed();
    assert.equal((await rows(product.db, sql`select from findings where call_id = ${calls[1].id}`)).length, 1);
  });
}

function costs({ quick, longRounds }: Size) {
  const [count, short, long, steps] = quick ? [2, 10, 60, 1] : [10, 20, 2_000, 3];
  const measure = async (product: Installation): Promise<Figure[]> => {
    await conversations(product, "dated prompt", count).reach(short);
    const memory = { early: 0, late: 0 };
    async function costsAt(turn: number, habit: Habit, kinds: Step[]) {
      const results = Object.fromEntries(kinds.map((step) => [step, [] as { ms: number; bytes: number }[]]));
      let group = conversations(product, habit, count);
      for (let round = 0; round < longRounds; round++) {
        for (const step of kinds) {
          // A few more turns would no longer be a short conversation.
          if (turn === short) group = conversations(product, habit, count);
          await group.reach(turn);
          results[step]?.push(await group.costOf(step, steps));
          await group.check();
        }
      }
      return (step: Step, what: "ms" | "bytes" = "ms") => results[step]?.map((result) => result[what]) ?? [];
    }
    const all = Object.keys(STEPS) as Step[];
    const early = await costsAt(short, "healthy", all);
    const editedEarly = await costsAt(long / 10, "dated prompt", ["next"]);
    const healthy = await costsAt(long / 10, "healthy", ["next"]);
    memory.early = peakMiB(product.server.process.pid);
    const late = await costsAt(long, "healthy", all);
    const editedLate = await costsAt(long, "dated prompt", ["next"]);
    memory.late = peakMiB(product.server.process.pid);
    const turns = `turn ${round(long)} against turn ${short}`;
    return [
      against(`Bytes sent for a call that appends, ${turns}`, late("next", "bytes"), early("next", "bytes"), 2, "B"),
      against(`CPU for a call that appends, ${turns}`, late("next"), early("next"), 2),
      ...(["late", "refused", "forked"] as const).map((step) =>
        against(`The same for a ${step} call`, late(step), early(step), 5),
      ),
      against(
        `CPU for a call with a new prompt, against one that appends, at turn ${long / 10}`,
        editedEarly("next"),
        healthy("next"),
        2,
      ),
      against(
        `CPU for a call with a new prompt, turn ${round(long)} against turn ${long / 10}`,
        editedLate("next"),
        editedEarly("next"),
        10,
      ),
      against(
        `Peak memory under a 512 MiB heap, turn ${round(long)} against turn ${long / 10}`,
        [memory.late],
        [memory.early],
        1.5,
        "MiB",
      ),
      {
        what: "Time until three outlines near the size limit, and another account's calls behind them, are diagnosed",
        samples: [await delayBehindLargest(product, quick)],
        unit: " ms",
        detail: "The queue is read twice a second",
      },
    ];
  };
  return withInstallation(measure, undefined, { NODE_OPTIONS: "--max-old-space-size=512" });
}

function disk({ quick }: Size) {
  const [count, turns] = quick ? [3, 40] : [100, 200];
  return withInstallation(async (product): Promise<Figure> => {
    const group = conversations(product, "dated prompt", count);
    await group.reach(turns);
    await group.check();
    const { calls, rollups, diagnosis, findings, conversations: rest } = await bytesPerCall(product);
    return {
      what: `Disk for each call, broken on every turn to turn ${turns}`,
      samples: [calls + rollups + diagnosis],
      unit: " B",
      target: { atMost: 900 },
      detail: `${round(calls + rollups)} for the call, ${round(diagnosis - findings)} for its outline, ${round(findings)} for its finding; the conversations add ${round(rest)}`,
    };
  });
}

export async function measureLive(size: Size) {
  return [...(await costs(size)), await disk(size)];
}
