/** The history outline on the wire. docs/outline.md specifies it; any change to a digest needs a new version. */

export const OUTLINE_VERSION = 1;
export const DELTA_VERSION = 2;

/** Past either limit an event is sent, and counted, without its outline. */
export const OUTLINE_LIMITS = {
  /** System blocks, tools and messages together. */
  lines: 20_000,
  chars: 1024 * 1024,
} as const;

export const DIGEST_CHARS = 11;

export interface Outline {
  version: typeof OUTLINE_VERSION;
  /** 11 random characters of base64url, by which a later outline can build on this one. */
  tag?: string;
  /** Tells secrets apart. Absent without one. */
  key?: string;
  /** One block a line. */
  system: string[];
  tools: string[];
  /** A role's letter, then the message's blocks, with spaces between. */
  messages: string[];
  /** The answer, written like a message. */
  response?: string;
  /** The API holds this history, so a later request may name this call in place of sending it. */
  thread?: true;
  previous_message_id?: string;
  /** The request asked for on-demand compaction. */
  compaction?: true;
  /** What the lines cannot say, each as a place, a word and perhaps a digest. Absent from the outlines of 0.1.0. */
  notes?: string[];
}

/** A list as new lines, and runs copied from the base's list. */
export type Delta = (string | [start: number, count: number])[];

/** An outline that builds on that of an earlier event. Its `messages` copy from the base's, and then its `response`. */
export interface OutlineDelta extends Omit<Outline, "version" | "system" | "tools" | "messages" | "notes"> {
  version: typeof DELTA_VERSION;
  tag: string;
  /** The earlier event's `id` and `time` as they were sent, and its outline's tag. */
  base: { id: string; time: string; tag: string };
  system: Delta;
  tools: Delta;
  messages: Delta;
  notes?: Delta;
}

/** Notes stand apart from the lines, so that a history has the same lines in every release. */
export type NoteWord = "unsigned" | "textless" | "text" | "like" | "deferred" | "rearranged" | "fields" | "partial";

export const ROLE_LETTERS = { user: "u", assistant: "a", system: "s" } as const;
export type Role = keyof typeof ROLE_LETTERS;

export const KIND_LETTERS = {
  text: "t",
  thinking: "k",
  redacted_thinking: "r",
  tool_use: "c",
  tool_result: "o",
  server_tool_use: "s",
  server_tool_result: "v",
  image: "i",
  document: "d",
  compaction: "p",
  fallback: "f",
  connector_text: "n",
  tool_addition: "a",
  tool_removal: "m",
  /** A message's own fields, such as `clear_at`, written after its content. */
  message_settings: "e",
  other: "x",
} as const;
export type BlockKind = keyof typeof KIND_LETTERS;

/** Holds the place of a block that the API ignores, so that later blocks keep their index. */
export const BLANK = "-";

export const TOOL_LETTERS = { loaded: "l", deferred: "d" } as const;

export function withinLimits({ system, tools, messages, response = "" }: Outline): boolean {
  if (system.length + tools.length + messages.length > OUTLINE_LIMITS.lines) return false;
  let chars = response.length;
  for (const lines of [system, tools, messages]) for (const line of lines) chars += line.length;
  return chars <= OUTLINE_LIMITS.chars;
}
