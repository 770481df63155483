"use client";

import type { ReactNode } from "react";
import { describeLimit, type GroupLimit, limitOfGroups } from "@/domain/access/limit";
import type { Invitation, Member } from "@/domain/access/roles";
import { useApi } from "../api/use-api";
import { actionsColumn } from "../ui/actions-column";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { DeleteButton } from "../ui/delete-button";
import { DialogButton } from "../ui/dialog";
import { formatTime } from "../ui/format";
import { ErrorState, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { InvitationForm } from "./link-forms";
import { PersonActions, RoleSelect } from "./person-controls";
import { describeWaysIn, type WaysIn } from "./ways-in";

type Row = Member | Invitation;

function actions(row: Row, waysIn: WaysIn): ReactNode {
  if ("name" in row) return <PersonActions person={row} waysIn={waysIn} />;
  return (
    <DeleteButton
      verb="Withdraw"
      subject={`the invitation of ${row.email}`}
      consequence="Its link stops working."
      route="DELETE /api/v1/invitations/{id}"
      id={row.id}
    />
  );
}

function limitText(row: Row, groups: readonly GroupLimit[]): string {
  if (row.role === "admin") return "";
  const ofGroups = "groups" in row && row.groups && limitOfGroups(row.groups, groups);
  return describeLimit(row) || (ofGroups ? `By group: ${describeLimit(ofGroups) || "none"}` : "");
}

function columns(ownId: string, waysIn: WaysIn, groups: readonly GroupLimit[]): Column<Row>[] {
  return [
    { id: "email", header: "Email", value: (row) => row.email, className: "wrap-anywhere min-w-48 font-medium" },
    {
      id: "name",
      header: "Name",
      value: (row) => ("name" in row ? row.name : null),
      cell: (row) =>
        "name" in row ? row.name : <Badge tone="accent">Invited, until {formatTime(row.expires_at)}</Badge>,
      className: "wrap-anywhere min-w-32",
    },
    {
      id: "role",
      header: "Role",
      value: (row) => row.role,
      cell: (row) => ("name" in row && row.id !== ownId ? <RoleSelect person={row} /> : row.role),
    },
    {
      id: "limit",
      header: "Limit",
      value: (row) => limitText(row, groups),
      cell: (row) => limitText(row, groups) || <span className="text-muted">None</span>,
      className: "wrap-anywhere",
    },
    actionsColumn<Row>((row) =>
      row.id === ownId ? <span className="px-2 text-muted text-xs">You</span> : actions(row, waysIn),
    ),
  ];
}

export function PeopleCard({ ownId, waysIn }: { ownId: string; waysIn: WaysIn }): ReactNode {
  const members = useApi("/api/v1/people");
  const invited = useApi("/api/v1/invitations");
  const groups = useApi("/api/v1/group-limits").data?.groups ?? [];
  // With groups and no passwords, an invitation would decide nothing.
  const invite = (waysIn.passwords || !waysIn.sso?.byGroups) && (
    <DialogButton variant="primary" label="Invite" title="Invite someone">
      <InvitationForm />
    </DialogButton>
  );
  return (
    <Card flush title="People" description={describeWaysIn(waysIn)} actions={invite}>
      {invited.error && !members.error && <ErrorState error={invited.error} retry={invited.refetch} />}
      <QueryView query={members}>
        {({ people }) => (
          <Table
            id="people"
            label="people"
            rows={[...people, ...(invited.data?.invitations ?? [])]}
            columns={columns(ownId, waysIn, groups)}
            rowKey={(row) => row.id}
            searchable={people.length > 10}
            pageSize={25}
          />
        )}
      </QueryView>
    </Card>
  );
}
