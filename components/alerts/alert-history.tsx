"use client";

import type { ReactNode } from "react";
import type { AlertEvent } from "@/domain/alerts/alert";
import { useScopedApi } from "../api/use-scoped-api";
import { Card } from "../ui/card";
import { formatTime } from "../ui/format";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { ALERT_COLUMNS } from "./alert-columns";
import { StateBadge } from "./badges";

const COLUMNS: Column<AlertEvent>[] = [
  {
    id: "time",
    header: "Time",
    className: "whitespace-nowrap",
    value: ({ time }) => time,
    cell: ({ time }) => formatTime(time, { seconds: true }),
  },
  {
    id: "previous",
    header: "From",
    value: ({ previous }) => previous,
    cell: ({ previous }) => <StateBadge state={previous} />,
  },
  { id: "state", header: "To", value: ({ state }) => state, cell: (event) => <StateBadge {...event} /> },
  ...ALERT_COLUMNS,
];

export function AlertHistory(): ReactNode {
  const query = useScopedApi("/api/v1/alerts/history");
  return (
    <Card flush title="Changes of state">
      <QueryView query={query}>
        {({ rows, truncated }) => (
          <Table
            id="history"
            label="changes of state"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ id }) => id}
            pageSize={25}
            note={truncated && "Only the latest are listed. Narrow the range for earlier ones."}
            empty={<Empty title="No alert changed in this range">Choose a longer range, or another environment.</Empty>}
          />
        )}
      </QueryView>
    </Card>
  );
}
