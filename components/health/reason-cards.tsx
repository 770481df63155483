import type { ReactNode } from "react";
import { HEALTH_LIMITS, type Health, type LossRow, type RefusalRow } from "@/domain/health/health";
import { describeLoss } from "@/domain/health/losses";
import { EVENT_REFUSALS, REQUEST_REFUSALS } from "@/domain/health/refusals";
import { Card } from "../ui/card";
import { formatTime, plural } from "../ui/format";
import { type Column, Table } from "../ui/table";

const REFUSALS = new Map<string, string>(Object.entries({ ...EVENT_REFUSALS, ...REQUEST_REFUSALS }));
const LATELY = `in the last ${HEALTH_LIMITS.hours} hours`;

function reasonColumns(
  header: string,
  explain: (reason: string) => string | undefined,
): Column<RefusalRow | LossRow>[] {
  return [
    { id: "reason", header: "Reason", value: (row) => row.reason, className: "font-mono text-xs" },
    { id: "meaning", header, value: (row) => explain(row.reason), className: "min-w-56 text-muted" },
    { id: "service", header: "Service", value: (row) => row.service, className: "wrap-anywhere min-w-28" },
  ];
}

const REFUSAL_COLUMNS: Column<RefusalRow>[] = [
  ...reasonColumns("Meaning", (reason) => REFUSALS.get(reason)),
  {
    id: "count",
    header: "Refused",
    numeric: true,
    value: (row) => row.count,
    cell: (row) => plural(row.count, Object.hasOwn(EVENT_REFUSALS, row.reason) ? "event" : "request"),
  },
  {
    id: "last",
    header: "Latest hour",
    numeric: true,
    value: (row) => row.last_hour,
    cell: (row) => formatTime(row.last_hour),
  },
];

const LOSS_COLUMNS: Column<LossRow>[] = [
  ...reasonColumns("What to do", (reason) => describeLoss(reason).remedy),
  { id: "environment", header: "Environment", value: (row) => row.environment, className: "wrap-anywhere min-w-28" },
  { id: "count", header: "Calls", numeric: true, value: (row) => row.count },
  {
    id: "last",
    header: "Latest",
    numeric: true,
    value: (row) => row.last_seen,
    cell: (row) => formatTime(row.last_seen),
  },
];

function ReasonTable<Row>({ id, rows, columns }: { id: string; rows: Row[]; columns: Column<Row>[] }): ReactNode {
  return (
    <Table
      id={id}
      label={id}
      rows={rows}
      columns={columns}
      rowKey={(row) => JSON.stringify(row)}
      defaultSort="-count"
      searchable={rows.length > 10}
      note={rows.length === HEALTH_LIMITS.rows && "Only the largest are listed."}
      empty={<p className="border-t px-4 py-3">None {LATELY}.</p>}
    />
  );
}

export function RefusalsCard({ refusals }: Pick<Health, "refusals">): ReactNode {
  return (
    <Card flush title="Refusals" description={`What this server turned away ${LATELY}.`}>
      <ReasonTable id="refusals" rows={refusals} columns={REFUSAL_COLUMNS} />
    </Card>
  );
}

export function LossesCard({ losses }: Pick<Health, "losses">): ReactNode {
  return (
    <Card
      flush
      title="Hooks' losses and unmonitored traffic"
      description={`Calls that a hook could not report, or reported without their outline. Each is a process's total since it started, shown if it grew ${LATELY}.`}
    >
      <ReasonTable id="losses" rows={losses} columns={LOSS_COLUMNS} />
    </Card>
  );
}
