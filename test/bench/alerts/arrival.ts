import { ArrivalLog } from "@/alerts/detect/arrival-log";
import { evaluateRules } from "@/alerts/evaluate";
import { createRule } from "@/alerts/rules/manage";
import { listEvents } from "@/db/alerts/events";
import { noteUptime } from "@/db/health/uptime";
import { type RuleDefinition, ruleSchema } from "@/domain/alerts/rule";
import { ceilTo, DAY_MS, HOUR_MS, MINUTE_MS, type TimeRange } from "@/domain/time";
import { inEmptyDatabase } from "./postgres";
import { BY_SERVICE, scene } from "./shapes";
import { storeTraffic } from "./store";
import type { Conversation } from "./traffic";

/** Runs the product's evaluation once a minute, each time on the calls that have arrived by then. */
function liveFirings(rule: RuleDefinition, all: Conversation[], { from, to }: TimeRange, outage?: TimeRange) {
  const isUp = (time: number) => !outage || time <= outage.from || time >= outage.to;
  return inEmptyDatabase(async (db) => {
    await createRule(db, rule);
    const log = new ArrivalLog();
    let storedUntil = 0;
    for (let now = from; now <= to; now += MINUTE_MS) {
      if (!isUp(now)) continue;
      const keeps = ({ arrival = (same) => same }: Conversation, time: number) =>
        arrival(time) > storedUntil && arrival(time) <= now;
      await storeTraffic(db, all, { keeps });
      storedUntil = now;
      for (const time of [now - 40_000, now - 20_000, now].filter(isUp)) await noteUptime(db, time);
      await evaluateRules(db, now, undefined, log);
    }
    const { rows } = await listEvents(db, { from, to: to + 1, filters: {}, firings: true, limit: 1000 });
    return rows.toReversed().map(({ time, group }) => ({ time: Date.parse(time), group }));
  });
}

interface Delivery {
  arrival: (time: number) => number;
  /** Whether the same service has as many healthy calls from senders that are on time. */
  beside?: boolean;
}

const delayed = (minutes: number) => (time: number) => time + minutes * MINUTE_MS;
const batched = (every: number, minutes: number) => (time: number) =>
  ceilTo(time, every * MINUTE_MS) + minutes * MINUTE_MS;

export const DELIVERIES: (Delivery & { delivery: string })[] = [
  { delivery: "6 minutes late", arrival: delayed(6) },
  { delivery: "An hour late", arrival: delayed(60) },
  { delivery: "30 minutes late, beside senders on time", arrival: delayed(30), beside: true },
  { delivery: "Batches every 10 minutes, 20 minutes late", arrival: batched(10, 20) },
  { delivery: "The same, beside senders on time", arrival: batched(10, 20), beside: true },
  { delivery: "A clock 55 minutes ahead", arrival: delayed(-55) },
  { delivery: "A clock 20 minutes ahead, beside senders on time", arrival: delayed(-20), beside: true },
];

/** A sender's conversations all break for 40 minutes. It is watched from before that until well after. */
export async function lateTrial(seed: number, { arrival, beside }: Delivery) {
  const { start, traffic, minutesToFire } = scene(seed);
  const span = { from: start - DAY_MS, to: start + 3 * HOUR_MS };
  const breaking = (_: number, time: number) => (time >= start && time < start + 40 * MINUTE_MS ? 1 : 0.02);
  const all = [
    ...traffic({ ...span, breaking }).map((late) => ({ ...late, arrival })),
    ...(beside ? traffic(span) : []),
  ];
  const due = arrival(start + (await minutesToFire(BY_SERVICE, all)) * MINUTE_MS);
  const watched = { from: arrival(start) - 20 * MINUTE_MS, to: Math.max(arrival(start), start) + 80 * MINUTE_MS };
  const firings = await liveFirings(BY_SERVICE, all, watched);
  const first = firings.find(({ time }) => time >= arrival(start));
  return {
    minutesAfterArrival: ((first?.time ?? Number.POSITIVE_INFINITY) - due) / MINUTE_MS,
    otherFirings: firings.filter((firing) => firing !== first).length,
  };
}

const NO_CALLS = ruleSchema.parse({ kind: "silence", group_by: ["service"] });

/** Bindwatch is down for 5 to 120 minutes. One service's calls wait, another's are lost, and a third stops for good. */
export async function restartFirings(seed: number) {
  const { random, start, traffic } = scene(seed);
  const outage = { from: start, to: start + (5 + random.below(116)) * MINUTE_MS };
  const span = { from: start - HOUR_MS, to: outage.to + 30 * MINUTE_MS, perMinute: 5 };
  const isMissed = (time: number) => time >= outage.from && time < outage.to + 30_000;
  const only = (service: string, keeps: (time: number) => boolean) =>
    traffic(span, { service }).map((conversation) => ({ ...conversation, times: conversation.times.filter(keeps) }));
  const arrival = (time: number) => (isMissed(time) ? outage.to + 30_000 : time);
  const all = [
    ...traffic(span, { service: "waits" }).map((conversation) => ({ ...conversation, arrival })),
    ...only("loses", (time) => !isMissed(time)),
    ...only("stops", (time) => time < outage.from),
  ];
  const firings = await liveFirings(NO_CALLS, all, { from: start - 5 * MINUTE_MS, to: span.to }, outage);
  const stopped = firings.filter(({ group }) => group.service === "stops").length;
  return { running: firings.length - stopped, stopped };
}
