import type { LineageHead } from "@/db/diagnosis/lineages";
import type { Diagnosis } from "../judge";
import { byTimeThenId } from "../outlined-call";

/** What a lineage's row says of its blocks and hints. */
export type Totals = Pick<
  LineageHead,
  "replayed_blocks" | "unknown_origin_blocks" | Extract<keyof LineageHead, `hint_${string}`>
>;

export function totalsOf({ replayedBlocks, unknownOriginBlocks, removalHints }: Diagnosis, before?: Totals): Totals {
  const hint = removalHints.toSorted((a, b) => byTimeThenId(a.call, b.call)).at(-1);
  return {
    replayed_blocks: (before?.replayed_blocks ?? 0) + replayedBlocks,
    unknown_origin_blocks: (before?.unknown_origin_blocks ?? 0) + unknownOriginBlocks,
    hint_calls: (before?.hint_calls ?? 0) + removalHints.length || null,
    hint_time: hint?.call.time ?? before?.hint_time ?? null,
    hint_call_id: hint?.call.id ?? before?.hint_call_id ?? null,
    hint_thinking_tokens: hint?.thinkingTokens ?? before?.hint_thinking_tokens ?? null,
    hint_input_growth: hint?.inputGrowth ?? before?.hint_input_growth ?? null,
  };
}

/** What an excerpt's lineage counts beyond what the excerpt shows, added to the same of other lineages. */
export function totalsBeyond(stored: Totals, shown: Diagnosis, others?: Totals): Totals {
  const beyond = (column: "replayed_blocks" | "unknown_origin_blocks" | "hint_calls", count: number): number =>
    (others?.[column] ?? 0) + (stored[column] ?? 0) - count;
  return {
    ...(others && (others.hint_time ?? 0) > (stored.hint_time ?? 0) ? others : stored),
    replayed_blocks: beyond("replayed_blocks", shown.replayedBlocks),
    unknown_origin_blocks: beyond("unknown_origin_blocks", shown.unknownOriginBlocks),
    hint_calls: beyond("hint_calls", shown.removalHints.length),
  };
}
