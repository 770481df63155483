import type { ReactNode } from "react";
import type { Cause } from "@/domain/causes/causes";
import type { CauseSummary } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { Code } from "../ui/code";

/** What the service does. For a cause with a place, the place follows. */
const DEEDS: Record<Cause, string> = {
  system_and_tools_changed: "changes its tools and rewrites",
  system_rerendered: "rewrites",
  tool_set_changed: "adds or removes",
  tool_schema_changed: "redefines",
  rolling_truncation: "drops the oldest messages",
  tail_kept: "drops turns after the first message",
  compaction_summary: "replaces earlier messages with a summary",
  media_stripped: "removes earlier images or documents",
  tool_results_rewritten: "rewrites earlier tool results",
  tool_use_rewritten: "rewrites earlier tool calls",
  first_message_rewritten: "rewrites the first message",
  history_block_stripped: "removes a block that it sent before",
  block_inserted: "inserts a block into the history",
  text_rewritten: "rewrites an earlier message",
  predecessor_missing: "leaves a gap in its thinking",
  predecessor_reordered: "reorders its thinking",
  compaction_block_changed: "sends compaction blocks back without all their fields",
  other_makers_thinking: "sends Claude the thinking of another maker's model",
  outside_client: "gets mismatches on an intact history",
  unknown: "replays thinking that the API objects to, for no known reason",
  cut_off_turn_replayed: "sends back turns whose stream was cut off",
  thinking_misused: "uses thinking in a way that the API forbids",
  arrived_unsigned: "receives thinking without a signature",
  signature_changed: "sends thinking back with a changed or missing signature",
  turn_rebuilt: "rebuilds a turn before sending it back",
  refused_unchanged: "has thinking refused that it sent back unchanged",
  thinking_stripped: "leaves thinking out of replayed turns",
};

interface HeadlineProps {
  cause: CauseKey;
  /** The release in which the cause began to recur. */
  release?: string | null;
  /** For a cause that has never recurred, the release at whose deploy it first came. */
  deploy?: string;
  fixed?: boolean;
}

function opening({ release, deploy, fixed }: HeadlineProps): string | undefined {
  if (release === UNKNOWN_LABEL) return undefined;
  if (release) return fixed ? `From release ${release} until the fix` : `Since release ${release}`;
  if (deploy === undefined) return undefined;
  return deploy === UNKNOWN_LABEL ? "At a deploy" : `At a deploy (first ${deploy})`;
}

/** "Since release 1.4.0, support-agent rewrites `system.1`". */
export function Headline(props: HeadlineProps): ReactNode {
  const { service, cause, path } = props.cause;
  const when = opening(props);
  return (
    <>
      {when && `${when}, `}
      {service === UNKNOWN_LABEL ? `${when ? "an" : "An"} unnamed service` : service} {DEEDS[cause]}
      {path && (
        <>
          {" "}
          <Code>{path}</Code>
        </>
      )}
    </>
  );
}

export function SummaryHeadline({ summary }: { summary: CauseSummary }): ReactNode {
  const { since_release, recurring_since, first_release, status } = summary;
  const deploy = recurring_since ? undefined : first_release;
  return <Headline cause={summary} release={since_release} deploy={deploy} fixed={status === "resolved"} />;
}
