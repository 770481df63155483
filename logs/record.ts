import type { BetaState, Labels } from "@/sdk/event";
import type { JsonObject } from "@/sdk/json";
import type { Exchange, PrivacyOptions } from "@/sdk/read/exchange";
import type { CallLabels } from "@/sdk/types";

const { HOME } = process.env;

export interface Place {
  file: string;
  line: number;
  /** Counts from 1 within a HAR file or a list of events, which begins at `line`. */
  entry?: number;
}

export interface Position {
  place: Place;
  /** Counts records from 0 across all files. */
  number: number;
}

export interface EventOptions extends PrivacyOptions {
  /** For records that have none of their own. */
  labels: Labels;
}

/** An event, with no text in it, and where its first record was read. */
export interface ReadEvent extends Position {
  event: object;
  format: "exchange" | "event" | "transcript";
  /** What the request itself shows of its sender, which other labels may have replaced. */
  client?: Labels;
}

/** A line of a capture or of claude-trace's log, or an entry of a HAR file. */
export interface ExchangeRecord {
  kind: "exchange";
  exchange: Exchange;
  /** Unix milliseconds. */
  time?: number;
  labels: CallLabels;
  /** What the request says of its sender. Any other label comes first. */
  clientLabels: Labels;
  reportingBeta?: BetaState;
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

export function describePlace({ file, line, entry }: Place): string {
  const short = HOME && file.startsWith(`${HOME}/`) ? `~${file.slice(HOME.length)}` : file;
  return `${short}:${line}${entry === undefined ? "" : `, entry ${entry}`}`;
}
