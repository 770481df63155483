"use client";

import type { ReactNode } from "react";
import { describeLimit } from "@/domain/access/limit";
import type { ChannelStatus } from "@/domain/alerts/channel";
import { LimitText } from "../access-parts/limit";
import { useApi } from "../api/use-api";
import { Card } from "../ui/card";
import { DeleteButton } from "../ui/delete-button";
import { DialogButton } from "../ui/dialog";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { StatusBadge, statusOf } from "./badges";
import { CHANNEL_NAMES } from "./channel-fields";
import { ChannelForm } from "./channel-form";
import { DeliveryLogButton } from "./delivery-log";
import { nameColumn, PauseButton, TestButton } from "./row-buttons";

const COLUMNS: Column<ChannelStatus>[] = [
  { id: "type", header: "Type", value: ({ type }) => CHANNEL_NAMES[type] },
  {
    id: "to",
    header: "Sends to",
    className: "wrap-anywhere min-w-40",
    value: ({ to, host }) => to?.join(", ") ?? host,
  },
  {
    id: "takes",
    header: "Takes",
    value: ({ severities }) => severities.map((name) => `${name}s`).join(" and ") || "nothing",
  },
  { id: "limit", header: "Limit", value: describeLimit, cell: (channel) => <LimitText limit={channel} /> },
  { id: "status", header: "Status", value: statusOf, cell: (channel) => <StatusBadge {...channel} /> },
];

function Controls({ channel }: { channel: ChannelStatus }): ReactNode {
  const { id, name, paused } = channel;
  return (
    <>
      <TestButton channel={channel} />
      <DialogButton variant="ghost" label="Edit" aria-label={`Edit ${name}`} title={`Edit ${name}`}>
        <ChannelForm channel={channel} />
      </DialogButton>
      <PauseButton name={name} paused={paused} route="PATCH /api/v1/channels/{id}" id={id} />
      <DeleteButton
        verb="Delete"
        subject={name}
        consequence="Its log and its unsent messages go with it."
        route="DELETE /api/v1/channels/{id}"
        id={id}
      />
    </>
  );
}

export function ChannelsCard({ canEdit }: { canEdit: boolean }): ReactNode {
  const query = useApi("/api/v1/channels");
  const name = nameColumn<ChannelStatus>((channel) => (
    <>
      <DeliveryLogButton channel={channel} />
      {canEdit && <Controls channel={channel} />}
    </>
  ));
  const create = canEdit && (
    <DialogButton variant="primary" label="New channel" title="New channel">
      <ChannelForm />
    </DialogButton>
  );
  return (
    <Card
      flush
      title="Channels"
      description="Where alerts are sent. A paused channel gets nothing, but PagerDuty and webhooks still get the resolve for what they were told of."
      actions={create}
    >
      <QueryView query={query}>
        {({ channels }) => (
          <Table
            id="channels"
            label="channels"
            rows={channels}
            columns={[name, ...COLUMNS]}
            rowKey={({ id }) => id}
            searchable={channels.length > 10}
            empty={
              <Empty title="No channels yet">
                Add Slack, PagerDuty, email or a webhook, and the rules will use it at once.
              </Empty>
            }
          />
        )}
      </QueryView>
    </Card>
  );
}
