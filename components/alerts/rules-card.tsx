"use client";

import type { ReactNode } from "react";
import type { RuleStatus } from "@/domain/alerts/rule";
import { useApi } from "../api/use-api";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { DeleteButton } from "../ui/delete-button";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { SeverityBadge, StatusBadge, statusOf } from "./badges";
import { nameColumn, PauseButton } from "./row-buttons";
import { describeCondition, describeFilters } from "./rule-text";

type Row = RuleStatus & { warnings: string[] };

const COLUMNS: Column<Row>[] = [
  {
    id: "condition",
    header: "Fires on",
    className: "wrap-anywhere min-w-52",
    value: describeCondition,
    cell: (rule) => (
      <>
        {describeCondition(rule)}
        <p className="text-muted text-xs">{describeFilters(rule.filters)}</p>
        {rule.warnings.map((warning) => (
          <p key={warning} className="text-warning text-xs">
            {warning}
          </p>
        ))}
      </>
    ),
  },
  { id: "groups", header: "For each", value: ({ group_by }) => group_by.join(", ") || "environment" },
  {
    id: "severity",
    header: "Severity",
    value: (rule) => rule.severity,
    cell: (rule) => <SeverityBadge severity={rule.severity} />,
  },
  { id: "status", header: "Status", value: statusOf, cell: (rule) => <StatusBadge {...rule} /> },
];

function controls({ id, name, paused }: Row): ReactNode {
  return (
    <>
      <ButtonLink variant="ghost" size="small" aria-label={`Edit ${name}`} href={`/alerts/rules/${id}`}>
        Edit
      </ButtonLink>
      <PauseButton name={name} paused={paused} route="PATCH /api/v1/alert-rules/{id}" id={id} />
      <DeleteButton
        verb="Delete"
        subject={name}
        consequence="Its open alerts are closed. Its history stays."
        route="DELETE /api/v1/alert-rules/{id}"
        id={id}
      />
    </>
  );
}

export function RulesCard({ canEdit }: { canEdit: boolean }): ReactNode {
  const query = useApi("/api/v1/alert-rules");
  const create = canEdit && (
    <ButtonLink variant="primary" size="small" href="/alerts/rules/new">
      New rule
    </ButtonLink>
  );
  return (
    <Card
      flush
      title="Rules"
      description="A page should wake someone. A ticket can wait for the morning."
      actions={create}
    >
      <QueryView query={query}>
        {({ rules }) => (
          <Table
            id="rules"
            label="rules"
            rows={rules}
            columns={[nameColumn<Row>((rule) => canEdit && controls(rule)), ...COLUMNS]}
            rowKey={({ id }) => id}
            pageSize={25}
            searchable={rules.length > 10}
            empty={<Empty title="No rules">Nothing is being watched. Add a spike rule to start.</Empty>}
          />
        )}
      </QueryView>
    </Card>
  );
}
