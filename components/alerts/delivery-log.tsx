"use client";

import { type ReactNode, useState } from "react";
import type { ChannelView, DeliveryRecord } from "@/domain/alerts/channel";
import { incidentPath } from "@/domain/alerts/incident-text";
import type { NoticeKind } from "@/domain/alerts/word";
import { useApi } from "../api/use-api";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { formatTime, plural } from "../ui/format";
import { Link } from "../ui/link";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";

export const DELIVERY_STATUS_NAMES = {
  pending: { name: "Waiting", tone: "warning" },
  delivered: { name: "Delivered", tone: "good" },
  failed: { name: "Failed", tone: "danger" },
  skipped: { name: "Not sent", tone: "neutral" },
} as const;

export const NOTICE_NAMES: Record<NoticeKind, string> = {
  opened: "First message",
  escalated: "Escalation",
  updated: "Update",
  acknowledged: "Acknowledgement",
  resolved: "Last message",
  merged: "Note of a merge",
  erased: "Note of an erasure",
  disk_low: "Disk nearly full",
  disk_full: "Disk full",
  disk_ok: "Disk has room again",
};

function describeMessage({ rule_name, alerts, notice }: DeliveryRecord): string {
  if (notice) return rule_name === null ? NOTICE_NAMES[notice] : `${NOTICE_NAMES[notice]}: ${rule_name}`;
  return rule_name === null ? "Test" : `${rule_name}, ${plural(alerts, "change")}`;
}

const COLUMNS: Column<DeliveryRecord>[] = [
  { id: "id", header: "Id", value: ({ id }) => id, csvOnly: true },
  {
    id: "time",
    header: "Queued",
    className: "whitespace-nowrap",
    value: (row) => row.created_at,
    cell: (row) => formatTime(row.created_at, { seconds: true }),
  },
  {
    id: "message",
    header: "Message",
    className: "wrap-anywhere min-w-32",
    value: describeMessage,
    cell: (row) =>
      row.incident_id ? (
        <Link className="link" href={incidentPath(row.incident_id)}>
          {describeMessage(row)}
        </Link>
      ) : (
        describeMessage(row)
      ),
  },
  {
    id: "status",
    header: "Status",
    value: ({ status }) => status,
    cell: ({ status }) => <Badge tone={DELIVERY_STATUS_NAMES[status].tone}>{DELIVERY_STATUS_NAMES[status].name}</Badge>,
  },
  { id: "attempts", header: "Attempts", numeric: true, value: ({ attempts }) => attempts },
  {
    id: "error",
    header: "Details",
    className: "wrap-anywhere min-w-40",
    value: ({ error }) => error,
    cell: ({ error, next_attempt_at: next }) => (
      <>
        {error}
        {next && <p className="text-muted text-xs">Next attempt {formatTime(next, { seconds: true })}</p>}
      </>
    ),
  },
];

export function DeliveryLogButton({ channel: { id, name } }: { channel: ChannelView }): ReactNode {
  const [open, setOpen] = useState(false);
  const query = useApi("/api/v1/channels/{id}/deliveries", { id }, { enabled: open });
  return (
    <>
      <Button variant="ghost" size="small" aria-label={`Log of ${name}`} onClick={() => setOpen(true)}>
        Log
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} size="wide" title={`Latest deliveries to ${name}`}>
        <QueryView query={query} className="-mx-5 -mb-5">
          {({ deliveries }) => (
            <Table
              id="deliveries"
              label="deliveries"
              rows={deliveries}
              columns={COLUMNS}
              rowKey={(row) => row.id}
              searchable={false}
              empty={<Empty title="Nothing has been sent yet" />}
            />
          )}
        </QueryView>
      </Dialog>
    </>
  );
}
