"use client";

import { type ReactNode, useState } from "react";
import type { ChannelView } from "@/domain/alerts/channel";
import { CHANNEL_TYPES, type ChannelType, SEVERITIES, usualSeverities } from "@/domain/alerts/options";
import { LimitFields, limitIn } from "../access-parts/limit";
import { request } from "../api/request";
import type { BodyOf } from "../api/types";
import { useChange } from "../api/use-api";
import { CodeBlock } from "../ui/code";
import { Field, Input, Select } from "../ui/field";
import { Form, type Values } from "../ui/form";
import { Notice } from "../ui/notice";
import { SEVERITY_NAMES } from "./badges";
import { changedFields } from "./changed-fields";
import { CHANNEL_NAMES, ChannelFields } from "./channel-fields";
import { Checkboxes } from "./choices";

const TAKES = SEVERITIES.map((value) => ({ value, label: `${SEVERITY_NAMES[value]}s` }));

function toSettings({ port, to, services = "", accounts = "", ...values }: Values, channel?: ChannelView): object {
  const limit = limitIn({ services, accounts });
  return {
    services: limit.services ?? undefined,
    accounts: limit.accounts ?? undefined,
    ...Object.fromEntries(Object.entries(values).filter(([, value]) => value !== "")),
    ...(to && { port: Number(port), to: to.split(",").map((address) => address.trim()) }),
    ...(channel?.username && !values.username && { username: null, password: null }),
  };
}

const PAGERDUTY_HINT = "By default PagerDuty wakes people for a ticket too, whatever its severity.";

export function ChannelForm({ channel: latest }: { channel?: ChannelView }): ReactNode {
  const [channel] = useState(latest);
  const [type, setType] = useState(channel?.type ?? "slack");
  const [chosen, setChosen] = useState(channel?.severities);
  const severities = chosen ?? usualSeverities(type);
  const save = useChange<Values, ChannelView & { secret?: string }>((values) => {
    const body = { ...toSettings(values, channel), type, severities };
    return channel
      ? request("PATCH /api/v1/channels/{id}", {
          params: { id: channel.id },
          body: changedFields(channel, { ...channel, ...body }),
        })
      : request("POST /api/v1/channels", { body: body as BodyOf<"POST /api/v1/channels"> });
  });
  if (save.data) {
    const { secret } = save.data;
    return (
      <div className="flex flex-col gap-3">
        <Notice tone="good">
          Saved.{" "}
          {secret ? "Copy its signing secret now: it is not shown again." : "Use Test to see that a message arrives."}
        </Notice>
        {secret && <CodeBlock code={secret} label="signing secret" />}
      </div>
    );
  }
  return (
    <Form change={save} submit={channel ? "Save channel" : "Create channel"}>
      <Field label="Name">
        <Input name="name" required maxLength={200} defaultValue={channel?.name} />
      </Field>
      <Field label="Type">
        <Select disabled={!!channel} value={type} onChange={(event) => setType(event.target.value as ChannelType)}>
          {CHANNEL_TYPES.map((value) => (
            <option key={value} value={value}>
              {CHANNEL_NAMES[value]}
            </option>
          ))}
        </Select>
      </Field>
      <ChannelFields key={type} type={type} channel={channel} />
      <Checkboxes
        legend="Takes"
        options={TAKES}
        hint={type === "pagerduty" ? PAGERDUTY_HINT : undefined}
        chosen={severities}
        onChange={setChosen}
      />
      <LimitFields limit={channel} />
    </Form>
  );
}
