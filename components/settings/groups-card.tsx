"use client";

import type { ReactNode } from "react";
import { describeLimit, type GroupLimit } from "@/domain/access/limit";
import { LimitFields, limitIn } from "../access-parts/limit";
import { request } from "../api/request";
import { useApi, useChange } from "../api/use-api";
import { actionsColumn } from "../ui/actions-column";
import { Card } from "../ui/card";
import { DeleteButton } from "../ui/delete-button";
import { DialogButton } from "../ui/dialog";
import { Field, Input } from "../ui/field";
import { Form, type Values } from "../ui/form";
import { Notice } from "../ui/notice";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";

function GroupForm({ limit }: { limit?: GroupLimit }): ReactNode {
  const save = useChange(({ group = "", ...values }: Values) =>
    request("PUT /api/v1/group-limits", { body: { group, ...limitIn(values) } }),
  );
  if (save.data) return <Notice tone="good">Saved. It holds from each member's next request.</Notice>;
  return (
    <Form change={save} submit="Save limit">
      <Field label="Group" hint="As the identity provider sends it. * is anyone who is in no other limited group.">
        <Input name="group" required readOnly={!!limit} defaultValue={limit?.group} />
      </Field>
      <LimitFields limit={limit} />
    </Form>
  );
}

const COLUMNS: Column<GroupLimit>[] = [
  { id: "group", header: "Group", value: (row) => row.group, className: "wrap-anywhere min-w-32 font-medium" },
  { id: "limit", header: "Limit", value: describeLimit, className: "wrap-anywhere" },
  actionsColumn<GroupLimit>((row) => (
    <>
      <DialogButton variant="ghost" label="Edit" aria-label={`Edit ${row.group}`} title={`Limit ${row.group}`}>
        <GroupForm limit={row} />
      </DialogButton>
      <DeleteButton
        verb="Lift"
        subject={`the limit of ${row.group}`}
        consequence="Members who have no other limit then see everything."
        route="DELETE /api/v1/group-limits/{id}"
        id={row.id}
      />
    </>
  )),
];

export function GroupsCard(): ReactNode {
  const query = useApi("/api/v1/group-limits");
  const create = (
    <DialogButton variant="primary" label="Limit a group" title="Limit a group">
      <GroupForm />
    </DialogButton>
  );
  const description = "What the members of a single sign-on group see. A person's own limit comes first.";
  return (
    <Card flush title="Groups" description={description} actions={create}>
      <QueryView query={query}>
        {({ groups }) => (
          <Table
            id="groups"
            label="groups"
            rows={groups}
            columns={COLUMNS}
            rowKey={(row) => row.id}
            searchable={groups.length > 10}
            empty={<Empty title="No group is limited">Limit a team's group to that team's services.</Empty>}
          />
        )}
      </QueryView>
    </Card>
  );
}
