import type { CallRecord } from "./record";

/** Why a hook with rescue on did not send a refused attempt again, by the event's `not_rescued`. */
const NOT_RESCUED = new Map(
  Object.entries({
    own_setting: "The request sets its own prefix_mismatch_behavior, which wins. Remove it, or set it to drop_block.",
    signed:
      "The request was already signed. Use the hook as middleware or as the AWS plugin, which run before signing.",
    thread: "The refused thinking is in a thread's history, which the hook cannot change. Start a new thread.",
    open_tool_turn: "With a thinking budget, an open tool turn needs its thinking. Adaptive thinking can do without.",
    empty_turn: "A turn with nothing but thinking follows a system-role message, which needs a turn after it.",
    no_thinking: "The request has no thinking whose removal could help.",
    no_remedy: "The error is about a setting or a beta, which only the application can change.",
    retried: "This was the retry, and there is only one.",
    cancelled: "The caller had cancelled the call.",
    unreadable: "The hook could not read the request, or write it again unchanged.",
  }),
);

/** Rescue only takes blocks away. It answers the first kinds of error always, and the others where they name a block. */
export const RESCUED_ERRORS = {
  always: ["prefix_binding", "signature", "thinking_modified"],
  ifNamed: ["thinking_missing", "thinking_other"],
};

export const isBeyondRescue = ({ error_kind = "", error_hint_path }: CallRecord): boolean =>
  !RESCUED_ERRORS.always.includes(error_kind) && !(error_hint_path && RESCUED_ERRORS.ifNamed.includes(error_kind));

const blocks = (count: number): string => `${count.toLocaleString("en")} thinking ${count === 1 ? "block" : "blocks"}`;

/** What rescue did to an attempt and what that lost, or why it did nothing. */
export function describeRescue(call: CallRecord): string | undefined {
  const { rescue, rescue_stripped_blocks: stripped, not_rescued, counts, input_transformations } = call;
  const dropped = counts.prefix_dropped_blocks;
  const sentences = [
    rescue === "drop_block" && "The hook asked the API to drop stale thinking.",
    rescue && rescue !== "drop_block" && `The hook left out ${stripped ? blocks(stripped) : "thinking"}.`,
    rescue && dropped && `The API dropped ${blocks(dropped)}.`,
    rescue === "drop_block" && input_transformations && !dropped && "None was stale.",
    not_rescued && (NOT_RESCUED.get(not_rescued) ?? `The sender's reason is "${not_rescued}".`),
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}
