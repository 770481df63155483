"use client";

import { type ReactNode, useState } from "react";
import type { Member, Role } from "@/domain/access/roles";
import { LimitFields, limitIn } from "../access-parts/limit";
import { request } from "../api/request";
import { useChange } from "../api/use-api";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { DeleteButton } from "../ui/delete-button";
import { DialogButton } from "../ui/dialog";
import { Select } from "../ui/field";
import { Form, type Values } from "../ui/form";
import { Notice } from "../ui/notice";
import { LinkForm, ROLE_OPTIONS } from "./link-forms";
import type { WaysIn } from "./ways-in";

/** A choice holds only once it is saved, because one key press changes a closed list. */
export function RoleSelect({ person }: { person: Member }): ReactNode {
  const [chosen, setChosen] = useState<Role>();
  const change = useChange((role: Role) =>
    request("PATCH /api/v1/people/{id}", { params: { id: person.id }, body: { role } }),
  );
  const role = chosen ?? person.role;
  const verb = person.suspended ? "Restore" : "Save";
  return (
    <>
      <div className="flex items-center gap-2">
        <Select
          aria-label={`Role of ${person.email}`}
          className="w-28"
          value={role}
          onChange={(event) => setChosen(event.target.value as Role)}
        >
          {ROLE_OPTIONS}
        </Select>
        {person.suspended && <Badge tone="danger">Suspended</Badge>}
        {(person.suspended || role !== person.role) && (
          <Button
            variant="primary"
            size="small"
            aria-label={`${verb} ${person.email} as ${role}`}
            disabled={change.isPending}
            onClick={() => change.mutate(role, { onSuccess: () => setChosen(undefined) })}
          >
            {verb}
          </Button>
        )}
      </div>
      <p role="alert" className="text-danger text-xs">
        {change.error?.message}
      </p>
    </>
  );
}

function LimitForm({ person }: { person: Member }): ReactNode {
  const save = useChange((values: Values) =>
    request("PATCH /api/v1/people/{id}", { params: { id: person.id }, body: limitIn(values) }),
  );
  if (save.data) return <Notice tone="good">Saved. It holds from their next request.</Notice>;
  return (
    <Form change={save} submit="Save limit">
      <LimitFields limit={person} />
    </Form>
  );
}

export function PersonActions({ person, waysIn }: { person: Member; waysIn: WaysIn }): ReactNode {
  const returns = waysIn.sso ? " Single sign-on lets them back in until the provider stops it." : "";
  return (
    <>
      {person.role !== "admin" && (
        <DialogButton
          variant="ghost"
          label="Limit"
          aria-label={`Limit ${person.email}`}
          title={`Limit ${person.email}`}
          description="They then see nothing of other services and accounts."
        >
          <LimitForm person={person} />
        </DialogButton>
      )}
      {waysIn.passwords && (
        <DialogButton
          variant="ghost"
          label="Reset password"
          aria-label={`Reset password of ${person.email}`}
          title={`Reset the password of ${person.email}`}
          description="The old password works until the link is used."
        >
          <LinkForm create={() => request("POST /api/v1/people/{id}/reset-link", { params: { id: person.id } })} />
        </DialogButton>
      )}
      <DeleteButton
        verb="Remove"
        subject={person.email}
        consequence={`They are signed out at once, and the links that they made stop working. Keys are not revoked.${returns}`}
        route="DELETE /api/v1/people/{id}"
        id={person.id}
      />
    </>
  );
}
