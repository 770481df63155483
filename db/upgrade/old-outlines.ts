/** Reads the outlines that releases up to 0.2.1 stored. */

import { patchLines } from "@/sdk/outline/delta";
import { type Delta, OUTLINE_VERSION, type Outline } from "@/sdk/outline/format";
import { fromCompact } from "./old-compact";

export interface OldRow {
  serial: number;
  /** As JSON, before release 0.2.1. */
  packed: string | null;
  compact: Buffer | null;
}

/** The delta is of the system blocks, tools, messages, response and notes, in a row. */
type Packed = [
  serialsBackToBase: number,
  scope: string,
  model: string,
  outcome: number,
  madeClues: number,
  systemLines: number,
  toolLines: number,
  responseLines: number,
  delta: Delta,
  /** The key, whether it is a thread, the previous message, whether it asks for compaction, and the number of notes. */
  extras?: { k?: string; t?: true; p?: string; c?: true; n?: number },
];

function outlineOf([, , , , , system, tools, response, , extras = {}]: Packed, lines: string[]): Outline {
  const end = lines.length - (extras.n ?? 0);
  return {
    version: OUTLINE_VERSION,
    key: extras.k,
    system: lines.slice(0, system),
    tools: lines.slice(system, system + tools),
    messages: lines.slice(system + tools, end - response),
    response: response ? lines[end - 1] : undefined,
    thread: extras.t,
    previous_message_id: extras.p,
    compaction: extras.c,
    notes: extras.n === undefined ? undefined : lines.slice(end),
  };
}

export interface OldOutline<Row> {
  row: Row;
  outline: Outline;
  /** The one that it was stored as a difference from. */
  base?: Omit<OldOutline<Row>, "base">;
}

/** Give it rows in the order of their serials. It leaves out one whose base is gone, and holds only bases still needed. */
export function* readOldOutlines<Row extends OldRow>(rows: readonly Row[]): Generator<OldOutline<Row>> {
  const packs = rows.map(
    ({ packed, compact }): Packed => (compact ? (fromCompact(compact) as Packed) : JSON.parse(packed ?? "")),
  );
  const lastUse = new Map(rows.map(({ serial }, at) => [serial - (packs[at] as Packed)[0], at]));
  const bases = new Map<number, { row: Row; outline: Outline; lines: string[] }>();
  for (const [at, row] of rows.entries()) {
    const packed = packs[at] as Packed;
    const baseSerial = row.serial - packed[0];
    const base = bases.get(baseSerial);
    if (packed[0] !== 0 && !base) continue;
    const lines = patchLines(packed[8], base?.lines ?? []);
    const outline = outlineOf(packed, lines);
    if (lastUse.get(baseSerial) === at) bases.delete(baseSerial);
    if ((lastUse.get(row.serial) ?? at) > at) bases.set(row.serial, { row, outline, lines });
    yield { row, outline, base };
  }
}
