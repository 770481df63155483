"use client";

import type { ReactNode } from "react";
import { type Alert, groupKey } from "@/domain/alerts/alert";
import { alertStatus, describeScope } from "@/domain/alerts/text";
import { Badge } from "../ui/badge";
import { DialogButton } from "../ui/dialog";
import { formatTime } from "../ui/format";
import { type Column, Table } from "../ui/table";
import { ALERT_COLUMNS } from "./alert-columns";
import { StateBadge } from "./badges";
import { SilenceForm } from "./silence-form";

/** Silence stands in the first column, which is the one that a phone shows. */
function StateCell({ alert, canRespond }: { alert: Alert; canRespond: boolean }): ReactNode {
  const { rule, group, state, silenced } = alert;
  const isOver = state === "resolved" || state === "ok";
  return (
    <div className="flex flex-col items-start gap-1">
      <StateBadge {...alert} />
      {silenced && <Badge>Silenced</Badge>}
      {canRespond && !isOver && !silenced && (
        <DialogButton
          label="Silence"
          aria-label={`Silence ${rule.name}, ${describeScope(rule, group)}`}
          title="New silence"
        >
          <SilenceForm rule={rule} group={group} />
        </DialogButton>
      )}
    </div>
  );
}

export function AlertsTable({ alerts, canRespond }: { alerts: readonly Alert[]; canRespond: boolean }): ReactNode {
  const columns: Column<Alert>[] = [
    {
      id: "state",
      header: "State",
      hint: "Recovering: its newest calls look normal. No data: it fired and then its calls stopped, which is not a recovery.",
      value: ({ state }) => state,
      csv: [
        ["State", alertStatus],
        ["Silenced", ({ silenced }) => (silenced ? "yes" : "no")],
      ],
      cell: (alert) => <StateCell alert={alert} canRespond={canRespond} />,
    },
    ...ALERT_COLUMNS,
    {
      id: "since",
      header: "Since",
      className: "whitespace-nowrap",
      value: ({ since }) => since,
      cell: ({ since }) => formatTime(since),
    },
  ];
  return (
    <Table
      id="alerts"
      label="alerts"
      rows={alerts}
      columns={columns}
      rowKey={({ rule, group }) => rule.id + groupKey(group)}
      searchable={alerts.length > 10}
    />
  );
}
