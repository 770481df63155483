import { z } from "zod";
import { CAUSES } from "./causes";

/** What identifies a row of the Causes page. */
export const causeKeySchema = z.object({
  environment: z.string(),
  service: z.string(),
  cause: z.enum(CAUSES),
  path: z.string().nullable().describe("Null for a cause in the messages"),
});
export type CauseKey = z.output<typeof causeKeySchema>;

export const CAUSE_MARKS = ["resolved", "intended"] as const;
export type CauseMark = (typeof CAUSE_MARKS)[number];

export const CAUSE_STATUSES = [...CAUSE_MARKS, "open", "reopened"] as const;
export type CauseStatus = (typeof CAUSE_STATUSES)[number];

export const OPEN_STATUSES: readonly CauseStatus[] = ["open", "reopened"];

export function needsAttention({ status }: { status: CauseStatus }): boolean {
  return OPEN_STATUSES.includes(status);
}
