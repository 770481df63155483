import { z } from "zod";
import { loggedSearch } from "@/db/audit/erased";
import { listEntries } from "@/db/audit/log";
import { auditEntrySchema, auditFiltersSchema, auditQuerySchema, downloadSchema } from "@/domain/access/audit";
import { differences } from "@/domain/access/differences";
import { operation } from "../core/operation";
import { exportDetails, exportEntries } from "./audit-export";

export const getAudit = operation({
  route: "GET /api/v1/audit",
  scope: "admin",
  summary: "List who changed what, newest first",
  query: auditQuerySchema,
  result: z.object({ rows: z.array(auditEntrySchema), next_cursor: z.string().nullable() }),
  handle: ({ db, query }) => listEntries(db, query),
});

export const getAuditExport = operation({
  route: "GET /api/v1/audit/export",
  scope: "admin",
  summary: "Export the audit log",
  query: auditFiltersSchema,
  result: ["text/csv"],
  audit: "ahead",
  describe: async ({ db, query }) => {
    const filters = { ...query, target: query.target && (await loggedSearch(db, query.target)) };
    return { target: "audit log", details: exportDetails(filters) };
  },
  handle: async ({ db, query }) => exportEntries(db, query),
});

export const postDownload = operation({
  route: "POST /api/v1/audit/downloads",
  scope: "read",
  underLimit: "same",
  summary: "Export a table",
  description: "The dashboard reports here that it saved a table as CSV. All that this does is write the audit entry.",
  body: downloadSchema,
  describe: ({ body: { table, ...rest } }) => ({ target: `table ${table}`, details: differences(undefined, rest) }),
  handle: async () => {},
});
