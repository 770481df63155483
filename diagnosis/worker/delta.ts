/** A list as new lines, and runs copied from another list. */
export type Delta = (string | [start: number, length: number])[];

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

export function encodeDelta(lines: readonly string[], base: readonly string[]): Delta {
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
    let length = 1;
    while (at + length < lines.length && lines[at + length] === base[start + length]) length++;
    delta.push([start, length]);
    at += length;
    expected = start + length;
  }
  return delta;
}

export function decodeDelta(delta: Delta, base: readonly string[]): string[] {
  const lines: string[] = [];
  for (const part of delta) {
    if (typeof part === "string") lines.push(part);
    else for (let at = part[0]; at < part[0] + part[1]; at++) lines.push(base[at] as string);
  }
  return lines;
}

export function deltaChars(delta: Delta): number {
  return delta.reduce((chars, part) => chars + (typeof part === "string" ? part.length : 6), 0);
}
