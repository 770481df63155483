/** An outline written as its difference from an earlier one. */

import { DELTA_VERSION, type Delta, OUTLINE_VERSION, type Outline, type OutlineDelta } from "./format";

/** Most requests have only a few new lines, and looking for those costs less than an index of the base. */
const SEARCHES_BEFORE_INDEX = 8;

/** Gives the first place of a line. */
function finderIn(base: readonly string[]): (line: string) => number {
  let searches = 0;
  let places: Map<string, number> | undefined;
  return (line) => {
    if (searches++ < SEARCHES_BEFORE_INDEX) return base.indexOf(line);
    places ??= new Map(base.map((known, index) => [known, index] as const).reverse());
    return places.get(line) ?? -1;
  };
}

export function diffLines(lines: readonly string[], base: readonly string[]): Delta {
  const delta: Delta = [];
  const find = finderIn(base);
  let expected = 0;
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as string;
    const start = base[expected] === line ? expected : find(line);
    if (start < 0) {
      delta.push(line);
      at++;
      continue;
    }
    let count = 1;
    while (at + count < lines.length && lines[at + count] === base[start + count]) count++;
    delta.push([start, count]);
    at += count;
    expected = start + count;
  }
  return delta;
}

/** Trusts the delta: whoever takes one from outside checks its runs first. */
export function patchLines(delta: Delta, base: readonly string[]): string[] {
  const lines: string[] = [];
  for (const part of delta) {
    if (typeof part === "string") lines.push(part);
    else for (let at = part[0]; at < part[0] + part[1]; at++) lines.push(base[at] as string);
  }
  return lines;
}

/** What the runs of a later outline's `messages` copy from. */
export function historyOf({ messages, response }: Outline): string[] {
  return response === undefined ? messages : [...messages, response];
}

export function diffOutline(
  outline: Outline & { tag: string },
  base: Outline,
  name: OutlineDelta["base"],
): OutlineDelta {
  return {
    ...outline,
    version: DELTA_VERSION,
    base: name,
    system: diffLines(outline.system, base.system),
    tools: diffLines(outline.tools, base.tools),
    messages: diffLines(outline.messages, historyOf(base)),
    notes: outline.notes && diffLines(outline.notes, base.notes ?? []),
  };
}

export function patchOutline({ base: _, ...delta }: OutlineDelta, base: Outline): Outline {
  return {
    ...delta,
    version: OUTLINE_VERSION,
    system: patchLines(delta.system, base.system),
    tools: patchLines(delta.tools, base.tools),
    messages: patchLines(delta.messages, historyOf(base)),
    notes: delta.notes && patchLines(delta.notes, base.notes ?? []),
  };
}
