import type { BetaState, Labels } from "@/sdk/event";
import type { JsonObject } from "@/sdk/json";
import type { Exchange } from "@/sdk/read/exchange";

export interface Place {
  file: string;
  line: number;
  /** Counts from 1 within a HAR file or a list of events, which begins at `line`. */
  entry?: number;
}

/** A line of a capture, or an entry of a HAR file. */
export interface ExchangeRecord {
  kind: "exchange";
  exchange: Exchange;
  /** Unix milliseconds. */
  time?: number;
  labels: Labels;
  reportingBeta?: BetaState;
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

export function refused(reason: string): Content {
  return { kind: "refused", reason };
}

export function describePlace({ file, line, entry }: Place): string {
  return `${file}:${line}${entry === undefined ? "" : `, entry ${entry}`}`;
}
