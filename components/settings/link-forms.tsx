"use client";

import type { ReactNode } from "react";
import { ROLES, type Role } from "@/domain/access/roles";
import { LimitFields, limitIn } from "../access-parts/limit";
import { request } from "../api/request";
import type { ResultOf } from "../api/types";
import { useChange } from "../api/use-api";
import { ShownOnce } from "../ui/code";
import { Field, Input, Select } from "../ui/field";
import { Form, type Values } from "../ui/form";
import { formatMoment } from "../ui/format";

export const ROLE_OPTIONS = ROLES.map((role) => <option key={role}>{role}</option>);

type Link = ResultOf<"POST /api/v1/invitations">;

interface LinkFormProps<Fields> {
  create: (fields: Fields) => Promise<Link>;
  children?: ReactNode;
}

/** Asks the server for a one-time link, and shows it. */
export function LinkForm<Fields>({ create, children }: LinkFormProps<Fields>): ReactNode {
  const issue = useChange(create);
  if (!issue.data) {
    return (
      <Form change={issue} submit="Create link">
        {children}
      </Form>
    );
  }
  return (
    <div className="flex flex-col gap-2">
      <p>Send it in private. It works once, until {formatMoment(issue.data.expires_at)}.</p>
      <ShownOnce secret={issue.data.url} label="link" />
    </div>
  );
}

export function InvitationForm(): ReactNode {
  const create = ({ email, role, ...values }: Values & { email: string; role: Role }): Promise<Link> =>
    request("POST /api/v1/invitations", { body: { email, role, ...limitIn(values) } });
  return (
    <LinkForm create={create}>
      <Field label="Email" hint="They will sign in with it. No mail is sent.">
        <Input name="email" type="email" autoComplete="off" required />
      </Field>
      <Field
        label="Role"
        hint="A viewer sees the data. A responder also silences, acknowledges and sets a cause's status. An admin also manages rules, channels, keys and people."
      >
        <Select name="role">{ROLE_OPTIONS}</Select>
      </Field>
      <LimitFields />
    </LinkForm>
  );
}
