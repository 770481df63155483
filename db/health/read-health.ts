import { HEALTH_LIMITS, type Health, type HealthFacts } from "@/metrics/health";
import { findProblems } from "@/metrics/health-problems";
import { floorTo, HOUR_MS, MINUTE_MS } from "@/metrics/time";
import type { Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { backlog } from "./backlog";
import { labelFloods } from "./label-floods";
import { recentLosses } from "./recent-losses";
import { recentRefusals } from "./recent-refusals";
import { storageUsed } from "./storage-used";

/** Refusals are kept by the hour, so the period is this hour and the whole ones before it. */
export function healthSince(now: number): Date {
  return new Date(floorTo(now, HOUR_MS) - (HEALTH_LIMITS.hours - 1) * HOUR_MS);
}

async function ingestByMinute(db: Executor, now: number): Promise<HealthFacts["ingest"]> {
  const end = floorTo(now, MINUTE_MS);
  const query = { from: end - HOUR_MS, to: end, filters: {}, metrics: ["calls", "failed_calls"] } as const;
  const { from, to, rows } = await queryMetrics(db, { ...query, interval: "minute" });
  return { from, to, minutes: rows.map((row) => ({ time: row.time as string, events: row.calls + row.failed_calls })) };
}

/** One query at a time, so that this page never holds more than one of the pool's connections. */
export async function readHealth(db: Executor, now: number = Date.now()): Promise<Health> {
  const since = healthSince(now);
  const facts: HealthFacts = {
    ingest: await ingestByMinute(db, now),
    refusals: await recentRefusals(db, since),
    losses: await recentLosses(db, since),
    floods: await labelFloods(db, since),
    backlog: await backlog(db, since),
    storage: await storageUsed(db),
  };
  return { problems: findProblems(facts), ...facts };
}
