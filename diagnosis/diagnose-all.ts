import type { Arrival } from "./calls/arrival";
import type { Call, RemovalHint } from "./calls/call";
import { diagnose } from "./diagnose";
import type { Finding } from "./finding";

/** The diagnosis of a set of calls that stands alone. Its lists are oldest first. */
export interface WholeDiagnosis {
  findings: Finding[];
  removalHints: (RemovalHint & { call: Call })[];
  /** Distinct thinking blocks that were sent back. */
  replayedBlocks: number;
  /** Those of them that were compared with the call that made them, and those that could not be. */
  checkedBlocks: number;
  unknownOriginBlocks: number;
  /** Every call that was diagnosed. */
  diagnosed: Call[];
}

export async function diagnoseAll(arrivals: readonly Arrival[]): Promise<WholeDiagnosis> {
  const { diagnosed, lineages } = await diagnose(arrivals);
  const sum = (count: "replayedBlocks" | "unknownOriginBlocks"): number =>
    lineages.reduce((total, { after }) => total + (after?.[count] ?? 0), 0);
  const [replayedBlocks, unknownOriginBlocks] = [sum("replayedBlocks"), sum("unknownOriginBlocks")];
  return {
    findings: diagnosed.flatMap(({ finding }) => finding ?? []),
    removalHints: diagnosed.flatMap(({ call }) => (call.verdict.hint ? { ...call.verdict.hint, call } : [])),
    replayedBlocks,
    checkedBlocks: replayedBlocks - unknownOriginBlocks,
    unknownOriginBlocks,
    diagnosed: diagnosed.map(({ call }) => call),
  };
}
