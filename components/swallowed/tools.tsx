"use client";

import type { ReactNode } from "react";
import type { ToolRow } from "@/domain/calls/swallowed";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { formatRate, formatShare } from "../ui/format";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import type { BreakdownProps } from "./breakdown";

const COLUMNS: Column<ToolRow>[] = [
  {
    id: "tool",
    header: "Tool",
    value: ({ tool }) => tool,
    cell: ({ tool, asks_user }) => (
      <p className="wrap-anywhere font-medium">
        {tool} {asks_user && <Badge tone="warning">Asks the user</Badge>}
      </p>
    ),
  },
  {
    id: "share",
    header: "After an update",
    hint: "Of the responses that call this tool, those with an update directly before it.",
    numeric: true,
    value: ({ swallowed, responses }) => swallowed / responses,
    cell: ({ swallowed, responses }) => (
      <>
        <span className="font-medium">{formatRate(swallowed / responses)}</span>
        <span className="block text-muted text-xs"> {formatShare(swallowed, responses)}</span>
      </>
    ),
  },
  { id: "hidden", header: "Hidden", numeric: true, value: ({ hidden }) => hidden },
  { id: "swallowed", header: "Responses with an update", csvOnly: true, value: ({ swallowed }) => swallowed },
  { id: "responses", header: "Responses", csvOnly: true, value: ({ responses }) => responses },
];

export function Tools({ breakdown }: BreakdownProps): ReactNode {
  return (
    <Card
      flush
      title="Tools that updates precede"
      description="Before a question, the update may have held what it asks about."
    >
      <QueryView query={breakdown} height={320}>
        {({ tools }) => (
          <Table
            id="tools"
            label="Tools that updates precede"
            rows={tools.rows}
            columns={COLUMNS}
            rowKey={({ tool }) => tool}
            searchable={false}
            empty={<Empty title="No update was found" />}
          />
        )}
      </QueryView>
    </Card>
  );
}
