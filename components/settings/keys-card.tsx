"use client";

import type { ReactNode } from "react";
import { describeLimit } from "@/domain/access/limit";
import type { ListedKey } from "@/domain/access/roles";
import { LimitText } from "../access-parts/limit";
import { useApi } from "../api/use-api";
import { actionsColumn } from "../ui/actions-column";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { DeleteButton } from "../ui/delete-button";
import { DialogButton } from "../ui/dialog";
import { formatTime } from "../ui/format";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { KeyForm } from "./key-form";

const COLUMNS: Column<ListedKey>[] = [
  { id: "name", header: "Name", value: (key) => key.name, className: "wrap-anywhere min-w-32 font-medium" },
  { id: "hint", header: "Begins with", value: (key) => key.hint, className: "font-mono text-xs" },
  { id: "scope", header: "Scope", value: (key) => key.scope, cell: (key) => <Badge>{key.scope}</Badge> },
  {
    id: "environment",
    header: "Environment",
    value: (key) => key.environment,
    cell: (key) => key.environment ?? <span className="text-muted">Any</span>,
  },
  {
    id: "limit",
    header: "Limit",
    value: describeLimit,
    cell: (key) => <LimitText limit={key} />,
    className: "wrap-anywhere",
  },
  {
    id: "created",
    header: "Created",
    value: (key) => key.created_at,
    cell: (key) => formatTime(key.created_at),
    className: "whitespace-nowrap",
  },
  {
    id: "used",
    header: "Last used",
    value: (key) => key.last_used_at,
    cell: (key) => (key.last_used_at ? formatTime(key.last_used_at) : <span className="text-muted">Never</span>),
    className: "whitespace-nowrap",
  },
  { id: "revoked", header: "Revoked", value: (key) => key.revoked_at, csvOnly: true },
  actionsColumn<ListedKey>((key) =>
    key.revoked_at ? (
      <Badge tone="danger">Revoked {formatTime(key.revoked_at)}</Badge>
    ) : (
      <DeleteButton
        verb="Revoke"
        subject={key.name}
        consequence="Whatever holds this key is refused from its next request. This cannot be undone."
        route="DELETE /api/v1/keys/{id}"
        id={key.id}
      />
    ),
  ),
];

export function KeysCard(): ReactNode {
  const query = useApi("/api/v1/keys");
  const create = (
    <DialogButton variant="primary" label="New key" title="New key">
      <KeyForm />
    </DialogButton>
  );
  return (
    <Card flush title="Keys" description="How services, scripts and Prometheus reach this server." actions={create}>
      <QueryView query={query}>
        {({ keys }) => (
          <Table
            id="keys"
            label="keys"
            rows={keys}
            columns={COLUMNS}
            rowKey={(key) => key.id}
            searchable={keys.length > 10}
            empty={<Empty title="No keys yet">Create an ingest key for each service that will report.</Empty>}
          />
        )}
      </QueryView>
    </Card>
  );
}
