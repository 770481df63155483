import type { Cause } from "../causes/causes";
import * as examples from "./examples";
import { SHORTENED } from "./framework";
import type { Feature } from "./situation";

/** Each works on every platform and model. */
export const EXAMPLES: Record<Cause, examples.Example> = {
  system_and_tools_changed: examples.KEEP_SETUP,
  system_rerendered: examples.KEEP_SYSTEM,
  tool_set_changed: examples.KEEP_TOOLS,
  tool_schema_changed: examples.KEEP_TOOLS,
  rolling_truncation: examples.RESTART_FROM_SUMMARY,
  tail_kept: examples.RESTART_FROM_SUMMARY,
  compaction_summary: examples.RESTART_FROM_SUMMARY,
  media_stripped: examples.SHRINK_FIRST,
  tool_results_rewritten: examples.CAP_RESULT,
  tool_use_rewritten: examples.REPLAY_WHOLE,
  first_message_rewritten: examples.APPEND_CONTEXT,
  history_block_stripped: examples.APPEND_CONTEXT,
  block_inserted: examples.APPEND_CONTEXT,
  text_rewritten: examples.REPLAY_WHOLE,
  predecessor_missing: examples.REPLAY_WHOLE,
  predecessor_reordered: examples.REPLAY_WHOLE,
  compaction_block_changed: examples.REPLAY_WHOLE,
  other_makers_thinking: examples.STAY_ON_ROUTE,
  outside_client: examples.SEND_BYTES,
  unknown: examples.MONITOR_EVERYWHERE,
  thinking_stripped: examples.REPLAY_WHOLE,
  cut_off_turn_replayed: examples.STORE_FINISHED,
  thinking_misused: examples.KEEP_THINKING_SETTING,
  arrived_unsigned: examples.GO_AROUND_GATEWAY,
  signature_changed: examples.REPLAY_WHOLE,
  turn_rebuilt: examples.REPLAY_WHOLE,
  refused_unchanged: examples.STAY_ON_ROUTE,
};

interface BetterFix {
  causes: readonly Cause[];
  needs: Feature;
  /** It follows the cause's own fix. */
  text: string;
  example?: examples.Example;
}

export const BETTER_FIXES: readonly BetterFix[] = [
  {
    causes: ["system_rerendered", "system_and_tools_changed"],
    needs: "system_messages",
    text: "New instructions can also go in a system-role message, right after the newest user message.",
  },
  {
    causes: ["tool_set_changed"],
    needs: "tool_changes",
    text: "To hide a tool until it is allowed, declare it with `defer_loading`, and switch it with `tool_addition` and `tool_removal`. One tool must stay undeferred.",
    example: examples.DEFER_TOOLS,
  },
  {
    causes: SHORTENED,
    needs: "compaction",
    text: "To keep the latest turns and their thinking, use the API's on-demand compaction instead.",
    example: examples.COMPACT_ON_DEMAND,
  },
  {
    causes: ["tool_results_rewritten"],
    needs: "context_editing",
    text: "To clear old results, use the API's context editing, which counts as no edit.",
    example: examples.CLEAR_ON_SERVER,
  },
  {
    causes: ["history_block_stripped"],
    needs: "clear_at",
    text: "If the model should see it for one turn only, send it as a system-role message with `clear_at` instead.",
    example: examples.REMIND_IN_PLACE,
  },
];
