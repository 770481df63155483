import type { BetaState, CallEvent, Labels } from "@/sdk/event";
import type { JsonObject } from "@/sdk/json";
import type { Exchange, PrivacyOptions } from "@/sdk/read/exchange";
import type { CallLabels } from "@/sdk/types";

const { HOME } = process.env;

export interface Place {
  file: string;
  line: number;
  /** Counts from 1 within a list of records, such as a HAR file, which begins at `line`. */
  entry?: number;
}

export interface Position {
  place: Place;
  /** Counts records from 0 across all files. All the lines of an attempt in a transcript are one record. */
  number: number;
}

export interface EventOptions extends PrivacyOptions {
  /** For records that have none of their own. */
  labels: Labels;
  /** Leave out a response that Claude Code may still be writing, because a stored call cannot be completed. */
  waitsForEnd?: boolean;
}

/** An event, with no text in it, and where its first record was read. */
export interface ReadEvent extends Position {
  event: object;
  /** An `event` is any record whose id and time name one call. An `exchange` may be a mock's, which repeats them. */
  format: "exchange" | "event" | "transcript";
  /** What the request itself shows of its sender, which other labels may have replaced. */
  client?: Labels;
}

/** A request and its response, in whichever format they were logged. */
export interface ExchangeRecord {
  kind: "exchange";
  exchange: Exchange;
  /** Unix milliseconds. */
  time?: number;
  labels: CallLabels;
  /** What the request says of its sender. Any other label comes first. */
  clientLabels: Labels;
  reportingBeta?: BetaState;
  /** What a hook knew of the attempt, and its bodies do not show. */
  fromHook: Partial<CallEvent>;
  /** `part`: an edit that shows is real, but others may not show. `counts`: no history can be compared. */
  recorded?: "all" | "part" | "counts";
  /** The log has changed the answer's blocks, so their shape is not known. */
  hidesContent?: boolean;
  /** A service logged it, and may have delivered it twice. */
  isFromService?: boolean;
  /** A hook wrote it, with the time and the verdict of the event that it sent. */
  isFromHook: boolean;
}

export interface LeftOut {
  /** `skipped` is well formed, and no attempt to create a message. */
  kind: "skipped" | "refused";
  reason: string;
}

export type Content =
  ExchangeRecord | { kind: "event"; event: JsonObject } | { kind: "transcript"; line: JsonObject } | LeftOut;

/** `source` is the record's JSON. */
export type InputRecord = Content & { place: Place; source: unknown };

export function skipped(reason: string): LeftOut {
  return { kind: "skipped", reason };
}

export function refused(reason: string): LeftOut {
  return { kind: "refused", reason };
}

export const OTHER_MAKER = skipped("a call to another maker's model");

export function describePlace({ file, line, entry }: Place): string {
  const short = HOME && file.startsWith(`${HOME}/`) ? `~${file.slice(HOME.length)}` : file;
  return `${short}:${line}${entry === undefined ? "" : `, entry ${entry}`}`;
}
