import { UNKNOWN_LABEL } from "../metrics/dimensions";

/**
 * Why thinking was lost or refused. Where several causes of a break fit, the earlier one is named. Those after
 * `thinking_stripped` are the causes of refusals, and of them only `turn_rebuilt` can be a break's too.
 */
export const CAUSES = [
  "system_and_tools_changed",
  "system_rerendered",
  "tool_set_changed",
  "tool_schema_changed",
  "rolling_truncation",
  "tail_kept",
  "compaction_summary",
  "media_stripped",
  "tool_results_rewritten",
  "tool_use_rewritten",
  "first_message_rewritten",
  "history_block_stripped",
  "block_inserted",
  "text_rewritten",
  "predecessor_missing",
  "predecessor_reordered",
  "compaction_block_changed",
  "outside_client",
  "unknown",
  "thinking_stripped",
  "cut_off_turn_replayed",
  "thinking_misused",
  "other_makers_thinking",
  "arrived_unsigned",
  "signature_changed",
  "turn_rebuilt",
  "refused_unchanged",
] as const;
export type Cause = (typeof CAUSES)[number];

export interface CauseDescription {
  title: string;
  /** What happened. Like `fix`, it puts names from the API between backticks. */
  sentence: string;
  /** What holds on every platform and model. domain/fixes has it for a framework, and with code. */
  fix: string;
}

const SHORTEN_SAFELY =
  "Send the whole history. When it grows too long, replace all of it with a summary, and keep no turn.";

export const CAUSE_DESCRIPTIONS: Record<Cause, CauseDescription> = {
  system_and_tools_changed: {
    title: "System prompt and tools changed",
    sentence: "Both `system` and `tools` differ from when the thinking was made.",
    fix: "Store each conversation's `system` and `tools` as first sent. Put later instructions in the next user message.",
  },
  system_rerendered: {
    title: "System prompt changed",
    sentence: "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.",
    fix: "Keep each conversation's `system` as last accepted. Put changing values and new instructions in the next user message. Text that others can edit belongs only in a `tool_result`.",
  },
  tool_set_changed: {
    title: "Tool added or removed",
    sentence: "A tool was added to `tools`, or removed from it, in mid-conversation.",
    fix: "Send the same `tools` on every call of a conversation. Answer a call to a tool that is not allowed with an error result.",
  },
  tool_schema_changed: {
    title: "Tool definition changed",
    sentence: "The tools are the same, but one has another description or schema than before.",
    fix: "Keep each conversation's tool definitions as first sent, with no changing values in them. New conversations get the new wording.",
  },
  rolling_truncation: {
    title: "Oldest messages dropped",
    sentence: "The oldest messages were cut off, with nothing in their place.",
    fix: SHORTEN_SAFELY,
  },
  tail_kept: {
    title: "Middle turns dropped",
    sentence: "The first message and the latest turns were kept, and whole turns between them were cut.",
    fix: SHORTEN_SAFELY,
  },
  compaction_summary: {
    title: "History summarized",
    sentence:
      "A run of messages was replaced by a summary, while later turns kept their thinking. The API allows that only behind its own compaction block, and only if that block replaces exactly the messages summarised, was made with the conversation's `system` and `tools` on a model that preserves thinking, and is followed by neither a system-role message nor one of the last summarised role.",
    fix: SHORTEN_SAFELY,
  },
  media_stripped: {
    title: "Image or document removed",
    sentence: "An earlier image or document was removed or replaced.",
    fix: "Shrink media before first sending it, and leave it in the history. To free the space later, replace the whole history with a summary.",
  },
  tool_results_rewritten: {
    title: "Tool result rewritten",
    sentence: "An earlier `tool_result` was changed or removed.",
    fix: "Cap a result before first sending it, and from then on send the same text.",
  },
  tool_use_rewritten: {
    title: "Tool call rewritten",
    sentence: "An earlier `tool_use` was changed or removed.",
    fix: "Replay the response's `content` whole. Repair or redact only a copy of a tool's input.",
  },
  first_message_rewritten: {
    title: "First message rewritten",
    sentence: "The first message changed, as when fresh context is rendered into it on every call.",
    fix: "Keep the first message as first sent, and put new context in the next user message.",
  },
  history_block_stripped: {
    title: "Block removed",
    sentence: "A block or a system-role message that was sent before is gone, as when a reminder is sent only once.",
    fix: "Leave whatever was sent in the history. Send a reminder as a text block of the newest user message, and keep it there.",
  },
  block_inserted: {
    title: "Block inserted",
    sentence: "A block or message was put into the earlier history, or thinking that had been left out was put back.",
    fix: "Only ever append to the history. Thinking that a running conversation has left out must stay out of it.",
  },
  text_rewritten: {
    title: "Earlier message rewritten",
    sentence: "A block in an earlier message differs from what was sent or returned at the time.",
    fix: "Store messages as they were sent and returned, and replay those. Do not rebuild them from the application's own types.",
  },
  predecessor_missing: {
    title: "Gap in thinking",
    sentence: "A thinking block between two others is gone, which spoils those after it.",
    fix: "Store and replay the response's `content` whole, empty and redacted thinking blocks too.",
  },
  predecessor_reordered: {
    title: "Thinking reordered",
    sentence: "Thinking blocks were sent back in another order than they were made in.",
    fix: "Store and replay the response's `content` whole, without sorting or grouping its blocks.",
  },
  compaction_block_changed: {
    title: "Compaction block changed",
    sentence: "A `compaction` block was sent back with its summary, but with another of its fields missing or changed.",
    fix: "Store and replay the block whole, `encrypted_content` included. Several frameworks keep only its summary.",
  },
  outside_client: {
    title: "Changed outside the client",
    sentence:
      "The API reports a mismatch although the client's history is intact. A gateway may rewrite requests, the bytes behind a URL or an MCP server's tools may have changed, or the block has no prefix record.",
    fix: "Compare what the gateway receives with what it forwards. Send media as bytes or uploaded files, and keep an MCP server's tool list steady.",
  },
  unknown: {
    title: "Origin not seen",
    sentence:
      "The API objected to the thinking, but no cause can be named. The call that made the block was never seen, a log or an older hook recorded too little, or the error names no block and may be about the `thinking` setting.",
    fix: "Monitor every service that adds to these conversations, with a current hook and the same outline secret. Conversations begun before monitoring clear by themselves.",
  },
  thinking_stripped: {
    title: "Thinking left out",
    sentence:
      "The client replayed a turn without some of its thinking, which was left out, merged into another block or turned into text. The API may refuse that in an open tool turn. Otherwise it reports nothing, and the model goes without the reasoning.",
    fix: "Store and replay the response's `content` whole, empty thinking blocks too. Leaving thinking out also makes the API write the prompt cache again from there.",
  },
  cut_off_turn_replayed: {
    title: "Cut-off turn replayed",
    sentence: "A stream was cut off before its thinking was signed, and the unfinished turn was sent back.",
    fix: "Add a turn to the history only once its stream has ended. Keep no part of a turn that was cut off, and ask again.",
  },
  thinking_misused: {
    title: "Thinking used in a forbidden way",
    sentence:
      "No thinking block was changed, but the request uses thinking in a way that the API forbids: a `thinking` setting that it refuses or that changed inside a tool turn, or a block where none may stand.",
    fix: "Keep the `thinking` setting the same until the assistant's turn has ended, tool calls included, and end each request with a user message.",
  },
  other_makers_thinking: {
    title: "Thinking from another maker's model",
    sentence: "The refused block was made by a model that is not Claude, so the API cannot verify its signature.",
    fix: "Keep each conversation on one maker's models. To move one to Claude, first remove the other model's thinking blocks from its history.",
  },
  arrived_unsigned: {
    title: "Thinking arrived unsigned",
    sentence:
      "A thinking block had no signature when the client received it, so the API refuses it when it is sent back.",
    fix: "Find the gateway or backend that answers without `signature`, and have it pass the field on, also in a stream's `signature_delta`. Until then, send new conversations by another route. A lost signature cannot be restored, so go on from a summary.",
  },
  signature_changed: {
    title: "Signature changed or lost",
    sentence: "A thinking block was sent back without its signature, or with another than the one received.",
    fix: "Store and replay the response's `content` whole. Look for a column that cuts long text, or a type that has no `signature` field. `drop_block` does not help.",
  },
  turn_rebuilt: {
    title: "Turn rebuilt",
    sentence:
      "An assistant turn was not sent back as received: its thinking was moved or repeated, or some of its content was changed or is missing.",
    fix: "Store and replay the response's `content` whole and in its order. Keep an empty `thinking` field, which some serialisers leave out.",
  },
  refused_unchanged: {
    title: "Refused although unchanged",
    sentence:
      "The API refused a turn that the client sent back as it had received it. A gateway may have changed it on the way, or sent it to another backend than the one that made it.",
    fix: "Keep each conversation on one route and organisation, also behind a gateway that balances load. One that has moved already can go back, or go on from a summary.",
  },
};

const BEYOND_CLIENT: readonly Cause[] = ["arrived_unsigned", "refused_unchanged", "outside_client", "unknown"];

/** Whether the cause is something that the client was seen to do. */
export const isClientFault = (cause: Cause): boolean => !BEYOND_CLIENT.includes(cause);

interface Way {
  route?: string | null;
  organization_id?: string | null;
}

/** Says how a refused attempt went another way than the call that made its thinking. Undefined if it did not. */
export function describeMove(made: Way, refused: Way): string | undefined {
  const moves = (["route", "organization_id"] as const).flatMap((field) => {
    const [from, to] = [made[field], refused[field]].map((value) => (value === UNKNOWN_LABEL ? undefined : value));
    const name = field === "route" ? "route" : "organisation";
    return from && to && from !== to ? `The ${name} changed from ${from} to ${to}.` : [];
  });
  return moves.join(" ") || undefined;
}

/** A suspicion that rests on token counts, so it is no cause and no finding. */
export const REMOVAL_HINT = {
  title: "Something on the way may remove thinking",
  sentence:
    "The client sent its thinking back, yet the input grew by far fewer tokens than that thinking took, and nothing reported a drop.",
  fix: "Compare what the gateway receives with what it forwards, and look for the `thinking` blocks.",
} as const;

/** Causes whose `path` lies in `system` or `tools`, and so is the same place in every conversation. */
export const CAUSES_WITH_PLACE: readonly Cause[] = CAUSES.slice(0, CAUSES.indexOf("rolling_truncation"));

/** What the API did with the call that a finding is on. */
export const OUTCOMES = ["rejected", "dropped", "allowed", "not_reported", "accepted", "refused"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_DESCRIPTIONS: Record<Outcome, { title: string; sentence: string }> = {
  rejected: { title: "Rejected", sentence: "The API refused the call with a 400." },
  dropped: { title: "Dropped", sentence: "The API answered, but the model did not see the stale thinking." },
  allowed: { title: "Allowed", sentence: "The API saw the mismatch and let it pass. Newer models answer with a 400." },
  not_reported: {
    title: "Not reported",
    sentence: "The response says nothing about the prefix check, so thinking may have been dropped silently.",
  },
  accepted: {
    title: "Accepted",
    sentence:
      "The API reported no mismatch, so nothing was lost yet. A model that checks the history can answer with a 400.",
  },
  refused: {
    title: "Refused",
    sentence: "The API refused the attempt with a 400 about its thinking.",
  },
};
