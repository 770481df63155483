import type { ReactNode } from "react";
import { CONVERSATION_LIMITS, type ConversationDetail, OTHER_REASONS } from "@/domain/conversations/conversation";
import { OTHER_REASON_TEXTS } from "../call-parts/other-reasons";
import { formatCount, plural } from "../ui/format";
import { Notice } from "../ui/notice";
import { SilentTurnNotices } from "./silent-turn-notices";

const ENDINGS = new Map([
  ["max_tokens", "The last answer ran into max_tokens."],
  ["refusal", "The last answer was a refusal."],
  ["pause_turn", "The last answer paused its turn, and no call has continued it yet."],
  ["tool_use", "The last answer asked for a tool, and no call has brought its result yet."],
  ["model_context_window_exceeded", "The last answer filled the context window."],
]);

function endingOf({ last_turn: last, summary }: ConversationDetail): string | undefined {
  if (summary.state === "stuck") return undefined;
  if (last.status === 0) return "The last attempt got no answer.";
  if (last.counts.failed_calls) return `The last attempt failed with status ${last.status}.`;
  return last.cut_off ? "The last answer's stream was cut off." : ENDINGS.get(last.stop_reason ?? "");
}

/** The short answer to "why did the agent go silent?", before the calls that show it. */
export function Story({ detail, onShow }: { detail: ConversationDetail; onShow: (number: number) => void }): ReactNode {
  const { state, rejected, rejected_since_answer, attempts, recovery_checked, other_reasons } = detail.summary;
  const rescued = detail.rescued_calls;
  const ending = endingOf(detail);
  return (
    <>
      {state === "stuck" && (
        <Notice tone="danger">
          <strong className="font-semibold">Stuck on 400s.</strong> The API has refused{" "}
          {plural(rejected_since_answer, "attempt")}, and the conversation has not been answered since.
        </Notice>
      )}
      {rescued > 0 && state !== "stuck" && (
        <Notice tone="warning">
          <strong className="font-semibold">{rejected > 0 ? "Recovered by rescue." : "Kept going by rescue."}</strong>{" "}
          {rejected > 0 && `The API refused ${plural(rejected, "attempt")}. `}
          The hook mended {plural(rescued, "call")}, which the API answered without any thinking that it would refuse.
          Rescue does not fix the cause.
        </Notice>
      )}
      {rescued === 0 && state === "recovered" && (
        <Notice tone="warning">
          <strong className="font-semibold">Recovered.</strong> The API refused {plural(rejected, "attempt")},{" "}
          {recovery_checked
            ? "and has answered the conversation since."
            : "and answered a later call under the same label. With no outline to compare, it is not known whether that call continued the history."}
        </Notice>
      )}
      {OTHER_REASONS.filter((reason) => other_reasons[reason] > 0).map((reason) => (
        <Notice key={reason} tone="warning">
          <strong className="font-semibold">
            {OTHER_REASON_TEXTS[reason].name} on {plural(other_reasons[reason], "call")}.
          </strong>{" "}
          {OTHER_REASON_TEXTS[reason].meaning}
        </Notice>
      ))}
      {ending && <Notice>{ending}</Notice>}
      <SilentTurnNotices turns={detail.silence} onShow={onShow} />
      {attempts >= CONVERSATION_LIMITS.callsOfLabel && (
        <Notice tone="warning">
          Only the newest {formatCount(CONVERSATION_LIMITS.callsOfLabel)} calls with one label are read. Give each
          conversation a label of its own.
        </Notice>
      )}
    </>
  );
}
