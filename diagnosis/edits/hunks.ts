/** A stretch in which two lists differ: `before[from.before, to.before)` became `after[from.after, to.after)`. */
export interface Hunk {
  from: Point;
  to: Point;
}

export interface Point {
  before: number;
  after: number;
}

const REPEATED = -1;

function positions(keys: readonly string[]): Map<string, number> {
  const found = new Map<string, number>();
  for (const [index, key] of keys.entries()) found.set(key, found.has(key) ? REPEATED : index);
  return found;
}

/**
 * The differences between two lists, earliest first. Histories repeat themselves ("continue", "OK"), and a shortest
 * edit script would pair such blocks across turns. So the lists only rejoin at a key that each has once.
 */
export function* hunksBetween(before: readonly string[], after: readonly string[]): Generator<Hunk> {
  const [inBefore, inAfter] = [positions(before), positions(after)];

  function rejoin(from: Point): Point {
    let best = { before: before.length, after: after.length };
    for (let at = from.after; at < after.length && from.before + at < best.before + best.after; at++) {
      const key = after[at] as string;
      const match = inAfter.get(key) === at ? (inBefore.get(key) ?? REPEATED) : REPEATED;
      if (match >= from.before && match + at < best.before + best.after) best = { before: match, after: at };
    }
    while (best.before > from.before && best.after > from.after && before[best.before - 1] === after[best.after - 1]) {
      best = { before: best.before - 1, after: best.after - 1 };
    }
    return best;
  }

  for (let at: Point = { before: 0, after: 0 }; at.before < before.length || at.after < after.length; ) {
    if (before[at.before] === after[at.after]) at = { before: at.before + 1, after: at.after + 1 };
    else {
      const hunk = { from: at, to: rejoin(at) };
      yield hunk;
      at = hunk.to;
    }
  }
}
