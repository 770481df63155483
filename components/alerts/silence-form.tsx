"use client";

import { type ReactNode, useState } from "react";
import type { AlertGroup } from "@/domain/alerts/alert";
import { filtersOf } from "@/domain/alerts/fault";
import type { Rule } from "@/domain/alerts/rule";
import type { Silence } from "@/domain/alerts/silence";
import { request } from "../api/request";
import { useApi, useChange } from "../api/use-api";
import { Field, Input, Select } from "../ui/field";
import { Form, type Values } from "../ui/form";
import { formatMoment } from "../ui/format";
import { Notice } from "../ui/notice";
import { FiltersInput } from "./filters-input";
import { SilencePreview } from "./silence-preview";

const LENGTHS = { "1 hour": 60, "4 hours": 240, "1 day": 1440, "1 week": 10_080, "30 days": 43_200 };

export function SilenceForm({ rule, group = {} }: { rule?: Rule; group?: AlertGroup }): ReactNode {
  const rules = useApi("/api/v1/alert-rules").data?.rules ?? (rule ? [rule] : []);
  const [filters, setFilters] = useState(filtersOf({ filters: {} }, group));
  // Whoever silences an account does not expect its service to page for the same calls.
  const [ruleId, setRuleId] = useState((group.account === undefined && rule?.id) || "");
  const create = useChange<Values, Silence>(({ minutes, comment }) =>
    request("POST /api/v1/silences", {
      body: { rule_id: ruleId || undefined, filters, minutes: Number(minutes), comment },
    }),
  );
  if (create.data) return <Notice tone="good">Silenced until {formatMoment(create.data.ends_at)}.</Notice>;
  return (
    <Form change={create} submit="Silence">
      <Field
        label="Rule"
        hint="With every rule, the silenced calls are also left out of the wider alerts that you can see."
      >
        <Select value={ruleId} onChange={(event) => setRuleId(event.target.value)}>
          <option value="">Every rule</option>
          {rules.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <FiltersInput
        filters={filters}
        onChange={setFilters}
        preview={(typed) => <SilencePreview ruleId={ruleId} filters={typed} />}
      />
      <Field label="For">
        <Select name="minutes">
          {Object.entries(LENGTHS).map(([name, minutes]) => (
            <option key={name} value={minutes}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Comment" hint="Optional. Say why, for whoever is on call next.">
        <Input name="comment" maxLength={500} />
      </Field>
      <p className="text-muted text-xs">
        This also stops messages that are waiting, and recoveries. PagerDuty and webhooks still get the resolve for what
        they were told of, or it would stay open there.
      </p>
    </Form>
  );
}
