export const DIAGNOSIS_LIMITS = {
  batchCalls: 4_000,
  batchBytes: 8 * 1024 * 1024,
  /** The most that the lineages read for one batch may weigh. It bounds the batch's memory. */
  batchWeight: 4_000_000,
  /** A lineage that weighs more is only ever replayed aside, where it holds up no other. */
  heavyWeight: 400_000,
  /** How many calls a tip holds. A lineage with no more than these has no tip. */
  tipCalls: 16,
  /** Past this, a lineage's next call starts another. */
  lineageCalls: 20_000,
  /** Of a lineage that has stored more, a replay reads only an excerpt. */
  replayBytes: 32 * 1024 * 1024,
  /** An anchor that this many outlines hold, such as a stock greeting, links nothing. */
  commonAnchor: 32,
};
export type DiagnosisLimits = typeof DIAGNOSIS_LIMITS;

/** What a call costs apart from its outline, in lines. */
const LINES_PER_CALL = 50;

/** One line can hold a whole outline's blocks, so what is stored weighs too. */
export const BYTES_PER_LINE = 8;

/** At most how many lines it takes to judge these calls, of which the longest has `size`. */
export const weightOf = ({ calls, size, bytes }: Record<"calls" | "size" | "bytes", number>): number =>
  calls * (size + LINES_PER_CALL) + bytes / BYTES_PER_LINE;

/** The batch touches more than it may hold in memory. A smaller one will do. */
export class BatchTooHeavy extends Error {}
