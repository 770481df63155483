"use client";

import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { traceLinkOf } from "@/domain/calls/trace-link";
import { parseTime, toIso } from "@/domain/time";
import { useApi } from "../api/use-api";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { usePageScope } from "../filters/page-scope";
import { ButtonLink, buttonClass } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { formatCount, formatDuration, formatMoment } from "../ui/format";
import { Link } from "../ui/link";
import { Empty, QueryView } from "../ui/states";
import { Facts } from "../ui/stats";
import { BlockShape } from "./block-shape";
import { CallEntries } from "./call-entries";
import { RescueNote } from "./rescue";
import { ThinkingBadges } from "./thinking-badges";

const MOST_BLOCKS = 200;

function Section({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="flex flex-col gap-2 border-t pt-4">
      <h3 className="flex items-center gap-3 font-semibold">{title}</h3>
      {children}
    </section>
  );
}

function copyable(label: string, text: string | undefined): ReactNode {
  return (
    text && (
      <span className="-my-1 flex items-center gap-1">
        <code className="min-w-0">{text}</code>
        <CopyButton text={text} label={label} />
      </span>
    )
  );
}

function shown(value: number | undefined, format = formatCount): string | undefined {
  return value === undefined ? undefined : format(value);
}

function TraceLink({ call }: { call: CallRecord }): ReactNode {
  const template = useApi("/api/v1/trace-link", {}, { refreshMs: false }).data?.template;
  const href = template && traceLinkOf(template, call);
  if (!href) return null;
  return (
    <a className={buttonClass()} href={href} target="_blank" rel="noreferrer">
      Open its trace
      <ExternalLink aria-hidden />
    </a>
  );
}

function Call({ call }: { call: CallRecord }): ReactNode {
  const conversationHref = useConversationHref();
  const { href } = usePageScope();
  return (
    <>
      <Facts
        facts={[
          ["Request id", copyable("request id", call.request_id) ?? "not sent"],
          ["Event id", copyable("event id", call.id)],
          ["Time", `${formatMoment(call.time, { seconds: true })}${call.time_estimated ? " (estimated)" : ""}`],
          ["Timestamp", copyable("timestamp", call.time)],
          ["Account", call.account],
          ["Model", call.requested_model ? `${call.model} (asked for ${call.requested_model})` : call.model],
          ["Service", call.service],
          ["Release", call.release],
          ["Environment", call.environment],
          ["Route", call.route],
          ["Conversation", call.conversation],
          [
            "User",
            call.user && (
              <Link
                key="user"
                className="link"
                title="Find this user's conversations"
                href={href("/conversations", { search: call.user })}
              >
                {call.user}
              </Link>
            ),
          ],
          ["Trace id", copyable("trace id", call.trace_id)],
          ["Trigger", call.trigger],
          ["Request", call.count_tokens ? "to count tokens" : undefined],
          ["Organisation", call.organization_id],
        ]}
      />
      <div className="flex flex-wrap gap-2">
        <ButtonLink href={conversationHref(call)}>Open its conversation</ButtonLink>
        <TraceLink call={call} />
      </div>
      <Section
        title={
          <>
            The API's verdict{" "}
            <span className="font-normal">
              <ThinkingBadges call={call} />
            </span>
          </>
        }
      >
        <RescueNote call={call} />
        <CallEntries call={call} />
        <Facts
          facts={[
            ["Error's hint", call.error_hint && [call.error_hint, call.error_hint_path].filter(Boolean).join(" at ")],
            ["Header's hint", call.mismatch_hint],
            ["Server-side edits", call.context_edits?.join(", ")],
          ]}
        />
      </Section>
      <Section title="Response">
        <BlockShape
          detailed
          most={MOST_BLOCKS}
          content={call.content}
          thinking={{ type: call.thinking_type, display: call.thinking_display }}
        />
        <Facts
          facts={[
            ["Status", call.status === 0 ? "no answer" : call.status],
            ["Stop reason", call.stop_reason],
            ["Stream", call.cut_off ? "cut off" : call.streamed && "streamed"],
            ["Thinking", call.thinking_type],
            ["Display", call.thinking_display],
            ["On a mismatch", call.prefix_mismatch_behavior],
            ["First byte", shown(call.first_byte_ms, formatDuration)],
            ["Duration", shown(call.duration_ms, formatDuration)],
            ["Input tokens", shown(call.input_tokens)],
            ["Output tokens", shown(call.output_tokens)],
            ["Thinking tokens", shown(call.thinking_tokens)],
            ["Cache read", shown(call.cache_read_input_tokens)],
            ["Cache written", shown(call.cache_creation_input_tokens)],
            ["Cache miss", call.cache_miss_reason],
          ]}
        />
      </Section>
    </>
  );
}

export function CallDetail({ id, time }: { id: string; time: string }): ReactNode {
  const from = parseTime(time) ?? 0;
  const query = useApi("/api/v1/calls", { from: toIso(from), to: toIso(from + 1), search: id }, { refreshMs: false });
  return (
    <QueryView query={query} height={480}>
      {({ rows }) => {
        const call = rows.find((row) => row.id === id);
        return call ? (
          <Call call={call} />
        ) : (
          <Empty title="This call is not stored">It may be past its retention, or erased.</Empty>
        );
      }}
    </QueryView>
  );
}
