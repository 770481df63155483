import type { LocatedEdit } from "../finding";
import { pathOf } from "../history/message";
import { type Placed, thinkingIn } from "../history/tree";

export type ThinkingTest = (id: string) => boolean;

/** Blocks that touch are checked together, so the thinking that is sent cannot begin between them. */
function needsPrevious({ touches, previous }: Placed, mayBeLeftOut: ThinkingTest): boolean {
  return touches && !mayBeLeftOut((previous as Placed).id);
}

/** Whether the thinking sent before a block is a tail of that which it was made after, less what may be left out. */
export function followsSameThinking(made: Placed, sent: Placed, mayBeLeftOut: ThinkingTest): boolean {
  let [before, after, oldestSent] = [made.previous, sent.previous, made];
  for (; after && after !== before; before = before.previous) {
    if (!before) return false;
    if (before.id === after.id) [after, oldestSent] = [after.previous, before];
    else if (!mayBeLeftOut(before.id)) return false;
  }
  return after !== undefined || !needsPrevious(oldestSent, mayBeLeftOut);
}

export interface ThinkingFacts {
  mayBeLeftOut: ThinkingTest;
  /** Whether the block is anywhere in the new request. */
  isSent: ThinkingTest;
  /** Whether the block was made after the one being judged. */
  isYounger: ThinkingTest;
}

/** The earliest place at which the thinking before a block departs from what it was made after. */
export function thinkingEdit(made: Placed, sent: Placed, facts: ThinkingFacts): LocatedEdit | undefined {
  const after = [...thinkingIn(sent), sent];
  const sentIds = new Set(after.map(({ id }) => id));
  const whole = [...thinkingIn(made), made];
  let first = whole.findIndex(({ id }) => sentIds.has(id));
  while (needsPrevious(whole[first] as Placed, facts.mayBeLeftOut)) first--;
  const kept = whole.slice(first);
  const before = kept.filter(({ id }) => sentIds.has(id) || !facts.mayBeLeftOut(id));

  const at = after.findIndex(({ id }, index) => id !== before[index]?.id);
  const [expected, found] = [before[at], after[at]];
  if (!found) return undefined;
  const place = { path: pathOf(found.step.index, found.index), distance: made.content.length - found.content.length };
  if (!expected || !before.some(({ id }) => id === found.id)) {
    return { cause: facts.isYounger(found.id) ? "predecessor_reordered" : "block_inserted", ...place };
  }
  if (facts.isSent(expected.id)) return { cause: "predecessor_reordered", ...place };

  const shift = (after[at - 1] ?? found).step.index - (before[at - 1] ?? expected).step.index;
  return {
    cause: "predecessor_missing",
    path: pathOf(expected.step.index + shift, expected.index),
    distance: made.content.length - expected.content.length,
  };
}
