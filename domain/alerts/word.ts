import { DISK_STATES } from "../health/disk";
import type { Severity } from "./options";

/** What a message says of an incident, an alert or the database's disk. */
export const NOTICE_KINDS = [
  "opened",
  "escalated",
  "updated",
  "acknowledged",
  "resolved",
  "merged",
  "erased",
  ...DISK_STATES,
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

const ENDS: readonly NoticeKind[] = ["resolved", "merged", "erased", "disk_ok"];

/** What a channel knows once it has a message. Only a difference from this earns it another. */
export interface Word {
  kind: NoticeKind;
  severity: Severity;
  /** The things that are worth an update, once each: the ids of the rules that paged, and "cause". */
  facts: string[];
  acknowledged: boolean;
  /** The PagerDuty incidents that may be open. The last is the present one, and the message resolves the others. */
  keys: string[];
}

/** The last word that went out to a channel. */
export interface Heard extends Word {
  /** It may not have arrived: an attempt failed, or the last one did. */
  doubt?: "tried" | "given_up";
}

export function isEnd({ kind }: Pick<Word, "kind">): boolean {
  return ENDS.includes(kind);
}
