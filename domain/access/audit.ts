import { z } from "zod";
import { limitParam, timeParam } from "../metrics/query";
import { storableText } from "../text";

export const AUDIT_PAGE = { defaultRows: 100, rows: 1_000 } as const;

/**
 * Work that cannot share a transaction with its entry is logged as `started` before it begins. If it changes something,
 * a second entry then says `done` or `failed`.
 */
export const AUDIT_OUTCOMES = ["done", "started", "failed", "refused"] as const;

export const auditEntrySchema = z.object({
  id: z.string(),
  time: z.iso.datetime(),
  actor: z.string().describe("A person's email address, or a key's name and first characters"),
  action: z.string(),
  target: z.string(),
  details: z.string().describe("What changed, a field on each line. Never a secret's value"),
  outcome: z.enum(AUDIT_OUTCOMES),
  route: z.string().nullable().describe("The operation. Unlike `action`, it is never reworded"),
});
export type AuditEntry = z.output<typeof auditEntrySchema>;

const LONGEST_TEXT = 500;
const text = z.string().trim().max(LONGEST_TEXT).transform(storableText).optional();

export const auditFiltersSchema = z.strictObject({
  from: timeParam.optional(),
  to: timeParam.optional(),
  actor: text.describe("Part of the actor, in any case"),
  action: text.describe("The whole action"),
  target: text.describe("Part of the target, in any case, or the exact label of an erased account or user"),
});

export const auditQuerySchema = auditFiltersSchema.extend({
  limit: limitParam(AUDIT_PAGE.rows),
  cursor: z
    .string()
    .regex(/^\d{1,18}$/, "must be the next_cursor of an earlier answer")
    .optional(),
});
export type AuditQuery = z.output<typeof auditQuerySchema>;

/** Cut and not refused, or a long address would keep a download out of the log. */
const shortened = z.string().transform((given) => given.slice(0, LONGEST_TEXT));

export const downloadSchema = z.strictObject({
  table: shortened.describe("The table's label"),
  rows: z.int().min(0),
  page: shortened.describe("The page's path, with its range and filters"),
});
