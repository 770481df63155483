import type { Cause, Outcome } from "@/domain/causes/causes";
import type { Call } from "./calls/call";

export interface Edit {
  cause: Cause;
  /** The first changed place in the new request. Where no edit was seen, the place that an error names, if any. */
  path?: string;
  /** What is known of the block at `path`. It is not stored, since the dashboard shows both lengths. */
  change?: "longer" | "shorter" | "same length" | "gone";
}

/** An edit in the messages. */
export interface LocatedEdit extends Edit {
  /** How many content blocks lie between it and the block that it spoils. The larger, the earlier. */
  distance: number;
}

/** A break, the reason for a refusal, or else thinking that was left out. A call has at most one. */
export interface Finding extends Edit {
  call: Call;
  outcome: Outcome;
  /** The call that the cause was found against. */
  origin?: Call;
  staleBlocks: number;
  strippedBlocks: number;
}
