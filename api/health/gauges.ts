import { Gauge, type Registry } from "prom-client";
import type { Executor } from "@/db/client";
import { countsByService, SERVICE_LABELS, totalsByReason } from "@/db/health/gauge-counts";
import { backlog, healthSince, storageUsed } from "@/db/health/read-health";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { type Limit, narrow } from "@/domain/access/limit";
import { BACKLOG_MEANINGS, type Backlog, HEALTH_LIMITS, UNMONITORED } from "@/domain/health/health";
import { EVENT_REFUSALS, REQUEST_REFUSALS } from "@/domain/health/refusals";
import { COUNT_METRICS, type CountMetric } from "@/domain/metrics/definitions";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import type { QueryScope } from "@/domain/metrics/query";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/domain/time";
import { LOSS_REASONS } from "@/sdk/event";

export function gauge(registry: Registry, name: string, help: string, labelNames: readonly string[] = []): Gauge {
  return new Gauge({ name: `bindwatch_${name}`, help, labelNames, registers: [registry] });
}

export const WINDOWS_MS = { "5m": 5 * MINUTE_MS, "1h": HOUR_MS, "24h": DAY_MS };

export function lastWindow(length: number, now: number, within: Limit | undefined): QueryScope {
  return { from: now - length, to: now, filters: narrow({}, within), within };
}

export const MOST_GROUPS = 100;

/**
 * Counts over recent windows, not counters. Erasure, retention and a revised break all lower a stored total, and
 * Prometheus would read each fall as a reset, and the whole total as a spike.
 */
export async function addCallGauges(registry: Registry, db: Executor, now: number, within?: Limit): Promise<void> {
  const gauges = COUNT_METRICS.map((metric) => {
    const labels = ["window", ...SERVICE_LABELS, "overflow"];
    return [metric, gauge(registry, metric, DESCRIPTIONS[metric].meaning, labels)] as const;
  });
  for (const [window, length] of Object.entries(WINDOWS_MS)) {
    const { named, rest } = await countsByService(db, lastWindow(length, now, within), COUNT_METRICS, MOST_GROUPS);
    for (const [metric, series] of gauges) {
      // An unknown count has no sample: 0 would claim that all is well.
      for (const { environment, service, model, [metric]: value } of named) {
        if (value != null) series.set({ window, environment, service, model }, value);
      }
      if (rest?.[metric] != null) series.set({ window, overflow: "true" }, rest[metric]);
    }
  }
  await addReleaseGauges(registry, db, now, within);
}

const RELEASE_METRICS: readonly CountMetric[] = [
  "calls",
  "reporting_calls",
  "prefix_mismatch_calls",
  "model_mismatch_calls",
  "thinking_error_calls",
  "dropped_blocks",
  "breaks",
  "tool_call_responses",
  "swallowed_hidden_responses",
];
const RELEASE_LABELS = ["environment", "service", "release"] as const;

/** Series of their own, and only for the releases of the last hour, so that a deploy adds none for long. */
async function addReleaseGauges(registry: Registry, db: Executor, now: number, within?: Limit): Promise<void> {
  const gauges = RELEASE_METRICS.map((metric) => {
    const series = gauge(registry, `release_${metric}`, DESCRIPTIONS[metric].meaning, ["window", ...RELEASE_LABELS]);
    return [metric, series] as const;
  });
  for (const window of ["5m", "1h"] as const) {
    const { rows } = await queryMetrics(db, {
      ...lastWindow(WINDOWS_MS[window], now, within),
      groupBy: [...RELEASE_LABELS],
      metrics: RELEASE_METRICS,
      limit: MOST_GROUPS,
    });
    for (const [metric, series] of gauges) {
      for (const { environment, service, release, [metric]: value } of rows) {
        if (value != null) series.set({ window, environment, service, release }, value);
      }
    }
  }
}

const LOSSES = new Set<string>([...LOSS_REASONS, UNMONITORED]);
const LATELY = `in the last ${HEALTH_LIMITS.hours} hours`;

async function addReasonGauges(registry: Registry, db: Executor, since: Date): Promise<void> {
  const totals = await totalsByReason(db, since);
  for (const [name, noun, reasons] of [
    ["refused_events", "Events", EVENT_REFUSALS],
    ["refused_requests", "Whole requests", REQUEST_REFUSALS],
  ] as const) {
    const refused = gauge(registry, name, `${noun} that ingest refused ${LATELY}.`, ["reason"]);
    for (const reason of Object.keys(reasons)) {
      refused.set({ reason }, totals.find((total) => total.side === "refusal" && total.reason === reason)?.count ?? 0);
    }
  }

  const lost = gauge(registry, "hook_losses", `Calls that hooks could not report ${LATELY}.`, ["reason"]);
  for (const reason of LOSSES) lost.set({ reason }, 0);
  for (const { side, reason, count } of totals) {
    // A sender chooses the word, so only known ones become labels.
    if (side === "loss") lost.inc({ reason: LOSSES.has(reason) ? reason : "other" }, count);
  }
}

export async function addHealthGauges(registry: Registry, db: Executor, now: number): Promise<void> {
  const since = healthSince(now);
  await addReasonGauges(registry, db, since);

  for (const [name, value] of Object.entries(await backlog(db, since))) {
    if (value !== null) gauge(registry, name, BACKLOG_MEANINGS[name as keyof Backlog]).set(value);
  }

  const storage = await storageUsed(db);
  gauge(registry, "database_bytes", "The database's size, without its write-ahead log.").set(storage.database_bytes);
  const tables = gauge(registry, "table_bytes", "A table's size, with its partitions and indexes.", ["table"]);
  for (const { table, bytes } of storage.tables) tables.set({ table }, bytes);
}
