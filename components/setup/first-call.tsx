"use client";

import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CallRecord } from "@/domain/calls/record";
import type { Group } from "@/domain/metrics/dimensions";
import { ceilTo, DAY_MS, toIso } from "@/domain/time";
import { withParams } from "../api/request";
import { useApi } from "../api/use-api";
import { whyNoEntries } from "../call-parts/call-entries";
import { usePageScope } from "../filters/page-scope";
import { ButtonLink } from "../ui/button";
import { formatMoment } from "../ui/format";
import { Notice } from "../ui/notice";
import { QueryView } from "../ui/states";
import { useKeptState } from "../ui/time-zone";
import { RefusedKey } from "./refused-key";

const POLL_MS = 2_000;
const MAX_LISTED = 5;

type Sender = Pick<Group, "service" | "environment">;
type Period = { from: string; to: string };

function nameOf({ service, environment }: Sender): string {
  return `${service} in ${environment}`;
}

function Waiting({ known }: { known: string[] }): ReactNode {
  const more = known.length > MAX_LISTED ? `, and ${known.length - MAX_LISTED} more` : "";
  return (
    <div role="status" className="flex gap-2.5 rounded-lg border border-line-strong border-dashed px-3.5 py-2.5">
      <LoaderCircle aria-hidden className="mt-0.5 size-4 shrink-0 text-muted motion-safe:animate-spin" />
      <div className="wrap-anywhere min-w-0 text-muted">
        <p>
          <strong className="font-medium text-ink">
            Waiting for the first call{known.length > 0 && " of a new service or environment"}.
          </strong>{" "}
          If none comes, look in the service's log: the hook says there what went wrong.
        </p>
        {known.length > 0 && (
          <p className="mt-1">
            Reported before you opened this page: {known.slice(0, MAX_LISTED).join(", ")}
            {more}.
          </p>
        )}
      </div>
    </div>
  );
}

function Received({ call }: { call: CallRecord }): ReactNode {
  const origin = `${nameOf(call)}, on ${call.model}, at ${formatMoment(call.time, { seconds: true })}`;
  if (call.counts.failed_calls) {
    return (
      <Notice tone="warning">
        <strong className="font-medium">The hook is reporting, but the latest attempt failed.</strong> It came from{" "}
        {origin}, and got {call.status === 0 ? "no answer" : `status ${call.status}`} from {call.route}.{" "}
        {call.status === 401 ? "Check the service's API key for Claude." : whyNoEntries(call)}
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="good">
        <strong className="font-medium">Calls are arriving.</strong> The latest came from {origin}.
      </Notice>
      {!call.counts.reporting_calls && (
        <Notice tone="warning">It did not report whether thinking was lost. {whyNoEntries(call)}</Notice>
      )}
      <ButtonLink variant="primary" className="self-start" href={withParams("/", { environment: call.environment })}>
        Open the overview
      </ButtonLink>
    </>
  );
}

function LatestCall({ sender: { service, environment }, period }: { sender: Sender; period: Period }): ReactNode {
  const query = useApi("/api/v1/calls", { ...period, service, environment, limit: 1 }, { refreshMs: POLL_MS });
  return (
    <QueryView query={query} height={42}>
      {({ rows: [call] }) => call && <Received call={call} />}
    </QueryView>
  );
}

/** Watches for a service that was not reporting when the page opened. Another's calls say nothing about this one. */
export function FirstCall(): ReactNode {
  const { now } = usePageScope();
  const [opened] = useState(now);
  const period = { from: toIso(opened - 7 * DAY_MS), to: toIso(ceilTo(now, DAY_MS) + DAY_MS) };
  const query = useApi("/api/v1/metrics", { ...period, group_by: "service,environment" }, { refreshMs: POLL_MS });
  const [known, setKnown] = useKeptState<string[]>("known senders");
  if (query.data && !known) setKnown(query.data.rows.map(nameOf));
  return (
    <QueryView query={query} height={42}>
      {({ rows }) => {
        const added = rows.filter((row) => known && !known.includes(nameOf(row))).slice(0, MAX_LISTED);
        if (added.length === 0)
          return (
            <>
              <Waiting known={known ?? []} />
              <RefusedKey />
            </>
          );
        return added.map((sender) => <LatestCall key={nameOf(sender)} sender={sender} period={period} />);
      }}
    </QueryView>
  );
}
