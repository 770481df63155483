"use client";

import type { ReactNode } from "react";
import { describeLoss, OUTLINE_SHED } from "@/domain/health/losses";
import type { Loss } from "@/domain/metrics/overview";
import { useScopedApi } from "../api/use-scoped-api";
import { usePageScope } from "../filters/page-scope";
import { Card } from "../ui/card";
import { formatTime, plural } from "../ui/format";
import { Link } from "../ui/link";
import { Notice } from "../ui/notice";
import { type Column, Table } from "../ui/table";
import { DETAILS } from "./view-switch";

const COLUMNS: Column<Loss>[] = [
  { id: "service", header: "Service", value: (loss) => loss.service, className: "font-medium" },
  { id: "reason", header: "Reason", value: (loss) => describeLoss(loss.reason).name },
  { id: "count", header: "Events", numeric: true, value: (loss) => loss.count },
  {
    id: "last",
    header: "Last",
    value: (loss) => loss.last_seen,
    cell: (loss) => formatTime(loss.last_seen),
    className: "whitespace-nowrap",
  },
  {
    id: "remedy",
    header: "What to do",
    value: (loss) => describeLoss(loss.reason).remedy,
    className: "min-w-64 text-muted",
  },
];

function useLosses(): Loss[] {
  return useScopedApi("/api/v1/losses").data?.rows ?? [];
}

export function LossesNotice(): ReactNode {
  const { href } = usePageScope();
  const losses = useLosses();
  const total = losses.reduce((sum, { count }) => sum + count, 0);
  const shed = losses.reduce((sum, { reason, count }) => sum + (reason === OUTLINE_SHED ? count : 0), 0);
  if (total === 0) return null;
  return (
    <Notice tone="warning">
      {total > shed && `Hooks could not report ${plural(total - shed, "call")}, which no figure here includes. `}
      {shed > 0 && `Hooks reported ${plural(shed, "call")} without the outline that finds a cause. `}
      <Link href={href("/", DETAILS)} className="link">
        See why
      </Link>
    </Notice>
  );
}

export function Losses(): ReactNode {
  const losses = useLosses();
  if (losses.length === 0) return null;
  return (
    <Card
      flush
      title="Lost by the hooks"
      description="Totals since each process started, for those that last lost an event in this range."
    >
      <Table
        id="losses"
        label="Lost by the hooks"
        rows={losses}
        columns={COLUMNS}
        rowKey={({ reason, service }) => `${reason} ${service}`}
        defaultSort="-count"
        searchable={false}
      />
    </Card>
  );
}
