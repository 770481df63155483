"use client";

import type { ReactNode } from "react";
import { type AlertState, OPEN_STATES } from "@/domain/alerts/alert";
import type { IncidentAction, TimelineEntry } from "@/domain/alerts/incident";
import { describeOutcome, describeScope } from "@/domain/alerts/text";
import { formatTime } from "../../ui/format";
import { type Column, Table } from "../../ui/table";
import { DELIVERY_STATUS_NAMES, NOTICE_NAMES } from "../delivery-log";

const CHANGES: Record<AlertState, string> = {
  firing: "fired",
  no_data: "has no data",
  pending: "is pending",
  resolved: "resolved",
  ok: "was closed",
};

const ACTIONS: Record<IncidentAction, string> = {
  acknowledged: "acknowledged the incident",
  acknowledged_own: "acknowledged the alerts inside their limit",
  silenced: "started a silence",
  silence_ended: "ended a silence",
};

function describe(entry: TimelineEntry): [what: string, detail: string | null] {
  switch (entry.kind) {
    case "alert": {
      const { rule, group, previous, state } = entry.change;
      const change = state === "firing" && OPEN_STATES.includes(previous) ? "is still firing" : CHANGES[state];
      return [`${rule.name} ${change}: ${describeScope(rule, group)}`, describeOutcome(entry.change)];
    }
    case "message": {
      const message = entry.notice ? NOTICE_NAMES[entry.notice] : "Webhook message";
      return [`${message} to ${entry.channel}: ${DELIVERY_STATUS_NAMES[entry.status].name.toLowerCase()}`, entry.error];
    }
    case "action":
      return [`${entry.actor} ${ACTIONS[entry.action]}`, null];
  }
}

interface Line {
  key: string;
  time: string;
  what: string;
  detail: string | null;
}

const COLUMNS: Column<Line>[] = [
  {
    id: "time",
    header: "Time",
    className: "w-24 align-top text-muted sm:w-40",
    value: ({ time }) => time,
    cell: ({ time }) => formatTime(time, { seconds: true }),
  },
  {
    id: "what",
    header: "What happened",
    className: "wrap-anywhere align-top",
    value: ({ what }) => what,
    cell: ({ what, detail }) => (
      <>
        {what}
        <p className="text-muted text-xs">{detail}</p>
      </>
    ),
  },
  { id: "detail", header: "Detail", value: ({ detail }) => detail, csvOnly: true },
];

export function IncidentTimeline({ entries }: { entries: readonly TimelineEntry[] }): ReactNode {
  const lines = entries.map((entry, index) => {
    const [what, detail] = describe(entry);
    return { key: String(index), time: entry.time, what, detail };
  });
  return (
    <Table
      id="timeline"
      label="timeline"
      rows={lines}
      columns={COLUMNS}
      rowKey={({ key }) => key}
      pageSize={15}
      searchable={lines.length > 15}
      sortable={false}
    />
  );
}
