"use client";

import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { updatesIn } from "@/domain/calls/steps";
import type { Metrics } from "@/domain/metrics/definitions";
import { useScopedApi } from "../api/use-scoped-api";
import { VisibleBadge } from "../call-parts/visible-badge";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { LabelButton } from "../filters/label-button";
import { usePageScope } from "../filters/page-scope";
import { AlertOnThis } from "../metrics/alert-on-this";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Code } from "../ui/code";
import { formatMoment, plural } from "../ui/format";
import { Link } from "../ui/link";
import { Empty, QueryView } from "../ui/states";
import type { Column } from "../ui/table";
import { Grid } from "../ui/table-grid";

const LATEST = 5;
const SELECTION = { metric: "swallowed_replies" } as const;

function LatestReplies(): ReactNode {
  const query = useScopedApi("/api/v1/calls", { ...SELECTION, limit: LATEST });
  const conversationHref = useConversationHref();
  const columns: Column<CallRecord>[] = [
    {
      id: "time",
      header: "Message",
      cell: (call) => (
        <Link className="link whitespace-nowrap leading-6" href={conversationHref(call)}>
          {formatMoment(call.time)}
        </Link>
      ),
    },
    { id: "visible", header: "Could see", cell: (call) => <VisibleBadge call={call} /> },
    { id: "user", header: "User", cell: ({ user }) => <p className="cell-name">{user}</p> },
    { id: "account", header: "Account", cell: (call) => <LabelButton dimension="account" value={call.account} /> },
    { id: "service", header: "Service", cell: (call) => <LabelButton dimension="service" value={call.service} /> },
    {
      id: "tool",
      header: "Next tool",
      cell: (call) => <p className="cell-name">{updatesIn(call)[0]?.tool}</p>,
    },
  ];
  return (
    <QueryView query={query} height={240} className="overflow-hidden rounded-b-xl [&_tr:last-child]:border-b-0">
      {({ rows }) =>
        rows.length > 0 ? (
          <Grid label="Latest swallowed replies" rows={rows} columns={columns} rowKey={({ id, time }) => time + id} />
        ) : (
          <Empty title="These calls are no longer kept" />
        )
      }
    </QueryView>
  );
}

function NoReplies({ interjections }: Metrics): ReactNode {
  return interjections ? (
    <Empty title={`No swallowed reply to ${plural(interjections, "interjection")}`} />
  ) : (
    <Empty title="No message is marked as sent in mid-task">
      Claude Code marks these itself. In your own application, label such a call with{" "}
      <Code>trigger: "interjection"</Code>.
    </Empty>
  );
}

export function Replies({ totals, mayAlert }: { totals: Metrics; mayAlert: boolean }): ReactNode {
  const { href } = usePageScope();
  const count = totals.swallowed_replies ?? 0;
  return (
    <Card
      flush
      title="Latest swallowed replies"
      description="A person spoke while the agent worked, and its reply came back as an update."
      actions={
        <>
          {mayAlert && <AlertOnThis metric="swallowed_reply_rate" groupBy="service" />}
          {count > LATEST && (
            <ButtonLink size="small" href={href("/calls", SELECTION)}>
              See all
            </ButtonLink>
          )}
        </>
      }
    >
      {count > 0 ? <LatestReplies /> : <NoReplies {...totals} />}
    </Card>
  );
}
