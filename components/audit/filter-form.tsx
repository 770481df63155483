"use client";

import type { ReactNode, SubmitEvent } from "react";
import { Button } from "../ui/button";
import { Field, Input, Select } from "../ui/field";
import type { AuditFilters } from "./search-params";

interface FilterFormProps {
  filters: AuditFilters;
  actions: readonly string[];
  onFilter: (filters: Partial<AuditFilters>) => void;
}

export function FilterForm({ filters, actions, onFilter }: FilterFormProps): ReactNode {
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const values = [...new FormData(event.currentTarget)];
    onFilter(Object.fromEntries(values.map(([name, value]) => [name, String(value).trim() || null])));
  }
  const { actor, action, target, first_day, last_day } = filters;
  return (
    // The key refills the fields when Back changes the address.
    <form key={JSON.stringify(filters)} onSubmit={submit} className="flex flex-wrap items-end gap-2 px-4 py-3">
      <Field label="Who" className="flex-1 basis-36">
        <Input name="actor" placeholder="Email or key" maxLength={500} defaultValue={actor ?? ""} />
      </Field>
      <Field label="Action" className="flex-1 basis-44">
        <Select name="action" defaultValue={action ?? ""}>
          <option value="">Any action</option>
          {[...new Set([...actions, ...(action ? [action] : [])])].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
      <Field label="Target" className="flex-1 basis-36">
        <Input name="target" placeholder="Name, or erased label" maxLength={500} defaultValue={target ?? ""} />
      </Field>
      <Field label="First day (UTC)">
        <Input name="first_day" type="date" max="2999-12-31" defaultValue={first_day ?? ""} />
      </Field>
      <Field label="Last day (UTC)">
        <Input name="last_day" type="date" max="2999-12-31" defaultValue={last_day ?? ""} />
      </Field>
      <Button type="submit">Filter</Button>
    </form>
  );
}
