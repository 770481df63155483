"use client";

import type { ReactNode } from "react";
import type { RunRow } from "@/domain/calls/swallowed";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { Card } from "../ui/card";
import { formatDuration } from "../ui/format";
import { Link } from "../ui/link";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import type { BreakdownProps } from "./breakdown";

export function SilentRuns({ breakdown }: BreakdownProps): ReactNode {
  const conversationHref = useConversationHref();
  const columns: Column<RunRow>[] = [
    {
      id: "conversation",
      header: "Conversation",
      value: ({ conversation }) => conversation,
      cell: ({ conversation, first, account, service }) => (
        <>
          <Link className="link cell-name font-mono text-xs leading-5" href={conversationHref(first)}>
            {conversation}
          </Link>
          <p className="cell-name text-muted text-xs">
            {service} · {account}
          </p>
        </>
      ),
    },
    { id: "service", header: "Service", csvOnly: true, value: ({ service }) => service },
    { id: "account", header: "Account", csvOnly: true, value: ({ account }) => account },
    { id: "calls", header: "Calls", numeric: true, value: ({ calls }) => calls },
    { id: "updates", header: "Hidden", numeric: true, value: ({ hidden_updates }) => hidden_updates },
    {
      id: "lasted",
      header: "Lasted",
      csv: [["Lasted (ms)", ({ duration_ms }) => duration_ms]],
      numeric: true,
      value: ({ duration_ms }) => duration_ms,
      cell: ({ duration_ms }) => formatDuration(duration_ms),
    },
  ];
  return (
    <Card
      flush
      title="Longest silent runs"
      description="Answers in a row with no words, although the model wrote some."
    >
      <QueryView query={breakdown} height={320}>
        {({ runs }) => (
          <Table
            id="runs"
            label="Longest silent runs"
            rows={runs.rows}
            columns={columns}
            rowKey={({ first }) => first.time + first.id}
            searchable={false}
            empty={
              <Empty title="No silent run was found">
                Finding one needs history outlines, or a <code>conversation</code> label.
              </Empty>
            }
          />
        )}
      </QueryView>
    </Card>
  );
}
