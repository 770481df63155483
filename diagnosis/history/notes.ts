import type { NoteWord, Outline } from "@/sdk/outline/format";
import { type Block, isThinking, type Message } from "./message";

/** An outline's notes, by place and word. */
export class Notes {
  /** False for a sender that writes none, as the SDK of 0.1.0. Then a missing note says nothing. */
  readonly written: boolean;
  private readonly digests = new Map<string, string>();

  constructor({ notes }: Pick<Outline, "notes">) {
    this.written = notes !== undefined;
    for (const note of notes ?? []) {
      const [place, word, digest = ""] = note.split(" ");
      this.digests.set(`${place} ${word}`, digest);
    }
  }

  /** Whether the log that it was read from lacks part of the request or of the answer. */
  get isPartial(): boolean {
    return this.get("request", "partial") !== undefined;
  }

  /** The note's digest, which is empty for a word that takes none. */
  get(place: string, word: NoteWord): string | undefined {
    return this.digests.get(`${place} ${word}`);
  }
}

const RESPELLED_RESULT = /^messages\.(\d+)\.content\.(\d+) like (.+)$/;

/** For each tool result that says `status: "failed"`, its digest and the one that it would have with `is_error: true`. */
export function respellings(notes: readonly string[], messages: () => readonly Message[]): [string, string][] {
  const noted = notes.map((note) => RESPELLED_RESULT.exec(note)).filter((match) => match !== null);
  const history = noted.length > 0 ? messages() : [];
  return noted.flatMap(([, message, index, like]): [string, string][] => {
    const block = history[Number(message)]?.written.find((written) => written.index === Number(index));
    return block ? [[block.digest, like as string]] : [];
  });
}

/** A block with what the notes say of it. */
export interface NotedBlock extends Pick<Block, "kind" | "index" | "digest" | "size" | "url"> {
  /** Of signed thinking: equal for equal text. Undefined where the outline does not say. */
  text?: string;
  /** Of signed thinking or a compaction block: equal for the same other fields. Undefined where the outline does not say. */
  fields?: string;
  /** A chat message repeated it, or put it behind text. */
  rearranged?: boolean;
}

/** Stands for the signature of a thinking block that has none. */
export const UNSIGNED = "unsigned";

/** A message's checked blocks with its unsigned thinking among them. `place` is `response` or `messages.I.content`. */
export function notedBlocks({ blocks, blanks }: Message, place: string, notes: Notes): NotedBlock[] {
  const noted = (index: number, word: NoteWord): string | undefined => notes.get(`${place}.${index}`, word);
  const textOf = ({ index }: Block): string =>
    noted(index, "textless") === undefined ? (noted(index, "text") ?? "empty") : "absent";
  const signed = blocks.map((block): NotedBlock => {
    if (block.kind === "compaction") return { ...block, fields: noted(block.index, "fields") };
    if (!notes.written || !isThinking(block)) return block;
    const [fields = "none", rearranged] = [noted(block.index, "fields"), noted(block.index, "rearranged")];
    return { ...block, text: textOf(block), fields, rearranged: rearranged !== undefined };
  });
  const unsigned = blanks
    .filter((index) => noted(index, "unsigned") !== undefined)
    .map((index): NotedBlock => ({ kind: "thinking", index, digest: UNSIGNED }));
  return [...signed, ...unsigned].sort((a, b) => a.index - b.index);
}
