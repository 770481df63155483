import { z } from "zod";
import { countCalls } from "@/db/calls/count-calls";
import { listCalls } from "@/db/calls/list-calls";
import { callsCountSchema, callsExportSchema, callsQuerySchema } from "@/domain/calls/record";
import { callRecordSchema } from "@/domain/calls/record-schema";
import { exportDetails } from "../access/audit-export";
import { operation } from "../core/operation";
import { exportCalls } from "./export";

export const getCalls = operation({
  route: "GET /api/v1/calls",
  scope: "read",
  underLimit: "query",
  summary: "List calls, newest first",
  query: callsQuerySchema,
  result: z.object({ rows: z.array(callRecordSchema), next_cursor: z.string().nullable() }),
  handle: ({ db, query }) => listCalls(db, query),
});

export const getCallsCount = operation({
  route: "GET /api/v1/calls/count",
  scope: "read",
  underLimit: "query",
  summary: "Count the calls of a list",
  query: callsCountSchema,
  result: z.object({ count: z.int() }),
  handle: ({ db, query }) => countCalls(db, query),
});

export const getCallsExport = operation({
  route: "GET /api/v1/calls/export",
  scope: "read",
  underLimit: "query",
  summary: "Export calls",
  query: callsExportSchema,
  result: ["text/csv", "application/x-ndjson"],
  audit: "ahead",
  describe: ({ query }) => ({ details: exportDetails(query) }),
  handle: ({ db, query: { format, ...query } }) => exportCalls(db, query, format),
});
