"use client";

import type { ReactNode } from "react";
import type { Silence } from "@/domain/alerts/silence";
import { useApi } from "../api/use-api";
import { actionsColumn } from "../ui/actions-column";
import { Card } from "../ui/card";
import { DeleteButton } from "../ui/delete-button";
import { DialogButton } from "../ui/dialog";
import { formatTime } from "../ui/format";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { describeFilters } from "./rule-text";
import { SilenceForm } from "./silence-form";

const ACTIONS = actionsColumn<Silence>(({ id }) => (
  <DeleteButton
    verb="End"
    subject="this silence"
    consequence="Alerts that it held back are sent if they still fire."
    route="DELETE /api/v1/silences/{id}"
    id={id}
  />
));

export function SilencesCard({ canEdit }: { canEdit: boolean }): ReactNode {
  const query = useApi("/api/v1/silences");
  const rules = useApi("/api/v1/alert-rules").data?.rules;
  const className = "wrap-anywhere min-w-32";
  const columns: Column<Silence>[] = [
    {
      id: "rule",
      header: "Rule",
      className,
      value: ({ rule_id }) => (rule_id ? rules?.find(({ id }) => id === rule_id)?.name : "Every rule"),
    },
    { id: "labels", header: "Only where", className, value: ({ filters }) => describeFilters(filters) },
    { id: "comment", header: "Comment", className, value: ({ comment }) => comment },
    {
      id: "ends",
      header: "Ends",
      className: "whitespace-nowrap",
      value: ({ ends_at }) => ends_at,
      cell: ({ ends_at }) => formatTime(ends_at),
    },
    ...(canEdit ? [ACTIONS] : []),
  ];
  const create = canEdit && (
    <DialogButton label="New silence" title="New silence">
      <SilenceForm />
    </DialogButton>
  );
  return (
    <Card
      flush
      title="Silences"
      description="A silenced alert still shows here, but sends no messages."
      actions={create}
    >
      <QueryView query={query} height={96}>
        {({ silences }) => (
          <Table
            id="silences"
            label="silences"
            rows={silences}
            columns={columns}
            rowKey={({ id }) => id}
            searchable={false}
            empty={<Empty title="Nothing is silenced" />}
          />
        )}
      </QueryView>
    </Card>
  );
}
