import type { ReactNode } from "react";
import { type Backlog, HEALTH_LIMITS, type Health, type Storage } from "@/domain/health/health";
import { MINUTE_MS } from "@/domain/time";
import { COLORS } from "../charts/colors";
import { TimeChart } from "../charts/time-chart";
import { bucketsOf } from "../filters/range";
import { Card } from "../ui/card";
import { formatCount, formatDuration, plural } from "../ui/format";
import { Facts } from "../ui/stats";

export function IngestCard({ ingest }: Pick<Health, "ingest">): ReactNode {
  const range = { from: Date.parse(ingest.from), to: Date.parse(ingest.to) };
  const events = new Map(ingest.minutes.map((minute) => [Date.parse(minute.time), minute.events]));
  const points = bucketsOf(range, "minute").map((time) => ({ time, value: events.get(time) ?? 0 }));
  const inHour = points.reduce((sum, point) => sum + point.value, 0);
  const inMinute = events.get(range.to - MINUTE_MS) ?? 0;
  return (
    <Card
      title="Ingest rate"
      description={`${plural(inMinute, "event")} in the last whole minute, and ${formatCount(inHour)} in the last hour. Counted by each call's own time, in every environment.`}
    >
      <TimeChart
        label="Events a minute"
        series={[{ label: "Events", color: COLORS.calls, points }]}
        range={range}
        interval="minute"
        unit="count"
        stacked
        height={150}
        legend={false}
      />
    </Card>
  );
}

function queue(waiting: number, noun: string, lagSeconds: number): string {
  if (waiting === 0) return "Up to date";
  return `${plural(waiting, noun)} waiting, the oldest for ${formatDuration(lagSeconds * 1000)}`;
}

export function BacklogCard({ backlog }: { backlog: Backlog }): ReactNode {
  const alertLag = backlog.alert_lag_seconds;
  return (
    <Card title="Background work" description="Breaks and alerts follow ingest by this much.">
      <Facts
        facts={[
          ["Diagnosis", queue(backlog.diagnosis_waiting, "call", backlog.diagnosis_lag_seconds)],
          [
            "Alert rules",
            alertLag === null ? "None is enabled" : `All evaluated in the last ${formatDuration(alertLag * 1000)}`,
          ],
          ["Notifications", queue(backlog.notifications_waiting, "message", backlog.notification_lag_seconds)],
          ["Undeliverable", `${formatCount(backlog.notifications_failed)} in the last ${HEALTH_LIMITS.hours} hours`],
        ]}
      />
    </Card>
  );
}

const LARGEST_TABLES = 4;

function formatBytes(bytes: number): string {
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function StorageCard({ storage, disk }: { storage: Storage; disk: Health["disk"] }): ReactNode {
  const size = `The database takes ${formatBytes(storage.database_bytes)}, without its write-ahead log.`;
  const room = disk
    ? `Its disk has ${formatBytes(disk.free_bytes)} free of ${formatBytes(disk.total_bytes)}.`
    : "Its disk is not watched, so Bindwatch gives no warning before it fills.";
  return (
    <Card title="Storage" description={`${size} ${room} The largest tables:`}>
      <Facts facts={storage.tables.slice(0, LARGEST_TABLES).map(({ table, bytes }) => [table, formatBytes(bytes)])} />
    </Card>
  );
}
