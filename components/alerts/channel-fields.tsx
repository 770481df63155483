import type { ReactNode } from "react";
import type { ChannelView } from "@/domain/alerts/channel";
import type { ChannelType } from "@/domain/alerts/options";
import { Field, Input, Select } from "../ui/field";

export const CHANNEL_NAMES: Record<ChannelType, string> = {
  webhook: "Webhook",
  slack: "Slack",
  pagerduty: "PagerDuty",
  email: "Email",
};

const KEEP = "Stored, and not shown. Leave it empty to keep it.";

function EmailFields({ channel }: { channel?: ChannelView }): ReactNode {
  return (
    <>
      <div className="grid grid-cols-[1fr_6rem] gap-3">
        <Field label="SMTP host">
          <Input name="host" required defaultValue={channel?.host} />
        </Field>
        <Field label="Port">
          <Input name="port" type="number" required defaultValue={channel?.port ?? 587} />
        </Field>
      </div>
      <Field label="Encryption">
        <Select name="security" defaultValue={channel?.security}>
          <option value="starttls">STARTTLS, usually port 587</option>
          <option value="tls">TLS, usually port 465</option>
          <option value="none">None</option>
        </Select>
      </Field>
      <Field label="Username" hint="Optional.">
        <Input name="username" autoComplete="off" defaultValue={channel?.username} />
      </Field>
      <Field label="Password" hint={channel?.username && KEEP}>
        <Input name="password" type="password" autoComplete="new-password" />
      </Field>
      <Field label="From">
        <Input name="from" type="email" required defaultValue={channel?.from} />
      </Field>
      <Field label="To" hint="Separate addresses with commas.">
        <Input name="to" type="email" multiple required defaultValue={channel?.to?.join(",")} />
      </Field>
    </>
  );
}

/** `channel` is the one being edited, whose secrets may be left empty. */
export function ChannelFields({ type, channel }: { type: ChannelType; channel?: ChannelView }): ReactNode {
  if (type === "email") return <EmailFields channel={channel} />;
  const hints = {
    webhook: "It gets a signed POST for each group that fires or resolves.",
    slack: "An incoming webhook of a Slack app.",
    pagerduty: "Optional. For the EU region, https://events.eu.pagerduty.com/v2/enqueue.",
  };
  return (
    <>
      {type === "pagerduty" && (
        <Field label="Routing key" hint={channel ? KEEP : "The integration key of an Events API v2 integration."}>
          <Input name="routing_key" type="password" autoComplete="new-password" required={!channel} />
        </Field>
      )}
      <Field label="URL" hint={channel ? KEEP : hints[type]}>
        <Input name="url" type="url" autoComplete="off" required={!channel && type !== "pagerduty"} />
      </Field>
    </>
  );
}
