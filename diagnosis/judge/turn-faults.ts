import type { Cause } from "@/domain/causes/causes";
import { isThinking, pathOf } from "../history/message";
import { type NotedBlock, UNSIGNED } from "../history/notes";

/** A block of a replayed turn, with the index of its message in the request. */
export interface SentBlock extends NotedBlock {
  message: number;
}

/** One way in which a replayed turn is not the response that made it. */
export interface TurnFault {
  cause: Cause;
  path: string;
  /** The thinking that is left out. */
  lost?: string[];
  /** A difference that a cause of a break names better, if it made a block stale. */
  minor?: boolean;
}

export interface TurnFacts {
  /** Whether any call is known to have made this signature. */
  isKnown: (id: string) => boolean;
  /** Whether the block is nowhere in the request, although the API never dropped it. */
  isLost: (id: string) => boolean;
}

const placeOf = ({ message, index }: SentBlock): string => pathOf(message, index);
const isUnsigned = ({ digest }: NotedBlock): boolean => digest === UNSIGNED;
const isSigned = (block: NotedBlock): boolean => isThinking(block) && !isUnsigned(block);

function differs(made: NotedBlock | undefined, sent: NotedBlock | undefined): boolean {
  if (!made || !sent || made.digest !== sent.digest) return true;
  const changed = (name: "text" | "fields"): boolean =>
    made[name] !== undefined && sent[name] !== undefined && made[name] !== sent[name];
  return made.kind !== sent.kind || changed("text") || changed("fields") || (!!sent.rearranged && !made.rearranged);
}

function firstDifference(made: NotedBlock[], sent: SentBlock[]): TurnFault | undefined {
  for (let at = 0; at < Math.max(made.length, sent.length); at++) {
    const [before, after, last] = [made[at], sent[at], sent.at(-1)];
    if (!last || !differs(before, after)) continue;
    if (before?.kind === "compaction" && after?.digest === before.digest) {
      return { cause: "compaction_block_changed", path: placeOf(after) };
    }
    const minor = ![before, after].some((block) => block && (isThinking(block) || block.kind === "text"));
    return { cause: "turn_rebuilt", path: after ? placeOf(after) : pathOf(last.message, last.index + 1), minor };
  }
  return undefined;
}

/** Holds a replayed turn, which is not empty, against the response that made it. Gives the first fault that fits. */
export function turnFault(made: NotedBlock[], sent: SentBlock[], facts: TurnFacts): TurnFault | undefined {
  const { message } = sent[0] as SentBlock;
  const lost = made.filter((block) => isSigned(block) && facts.isLost(block.digest));
  const strangers = sent.filter((block) => isThinking(block) && !facts.isKnown(block.digest));

  const arrivedUnsigned = made.find(isUnsigned);
  if (arrivedUnsigned) {
    return {
      cause: "arrived_unsigned",
      path: strangers[0] ? placeOf(strangers[0]) : pathOf(message, arrivedUnsigned.index),
    };
  }
  // A strange signature that takes no block's place may be whole, and come from a call that was never seen.
  const isAbsent = (block: NotedBlock): boolean =>
    isSigned(block) && !sent.some(({ digest }) => digest === block.digest);
  const changed = made.some(isAbsent) ? strangers[0] : strangers.find(isUnsigned);
  if (changed) return { cause: "signature_changed", path: placeOf(changed) };
  if (lost[0]) {
    return { cause: "thinking_stripped", path: pathOf(message, lost[0].index), lost: lost.map(({ digest }) => digest) };
  }
  return firstDifference(
    made.filter((block) => !isAbsent(block)),
    sent.filter((block) => !strangers.includes(block)),
  );
}
