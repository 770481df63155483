"use client";

import { type ReactNode, useState } from "react";
import { type KeyScope, SCOPES } from "@/domain/access/roles";
import { useCreateKey } from "../access-parts/keys";
import { LimitFields } from "../access-parts/limit";
import { ShownOnce } from "../ui/code";
import { Field, Input, Select } from "../ui/field";
import { Form } from "../ui/form";

const SCOPE_HINTS: Record<KeyScope, string> = {
  ingest: "Sends events and reads nothing. For the SDK, the proxy and imports.",
  read: "Reads metrics and calls, and changes nothing. For Prometheus and reports.",
  admin: "Does everything, including making keys and inviting people.",
};

export function KeyForm(): ReactNode {
  const create = useCreateKey();
  const [scope, setScope] = useState<KeyScope>("ingest");
  if (create.data) return <ShownOnce secret={create.data.key} label="key" />;
  return (
    <Form change={create} submit="Create key">
      <Field label="Name" hint="Say what will hold it.">
        <Input name="name" required placeholder="support-agent in production" />
      </Field>
      <Field label="Scope" hint={SCOPE_HINTS[scope]}>
        <Select name="scope" value={scope} onChange={(event) => setScope(event.target.value as KeyScope)}>
          {SCOPES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
      {scope === "ingest" && (
        <Field label="Environment" hint="Optional. The key then writes to this environment alone.">
          <Input name="environment" placeholder="Any" />
        </Field>
      )}
      {scope !== "admin" && <LimitFields />}
    </Form>
  );
}
