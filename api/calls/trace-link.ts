import { z } from "zod";
import { readTraceLink, saveTraceLink } from "@/db/calls/trace-link";
import { traceLinkSchema } from "@/domain/calls/trace-link";
import { operation } from "../core/operation";

export const getTraceLink = operation({
  route: "GET /api/v1/trace-link",
  scope: "read",
  underLimit: "same",
  summary: "Read the template of the link to a call's trace",
  result: z.object({ template: z.string().nullable() }),
  handle: async ({ db }) => ({ template: await readTraceLink(db) }),
});

export const putTraceLink = operation({
  route: "PUT /api/v1/trace-link",
  scope: "admin",
  summary: "Set the trace link",
  body: traceLinkSchema,
  describe: ({ body: { template } }) => ({
    target: "trace link",
    details: [template === null ? "removed" : `template: ${template}`],
  }),
  handle: ({ db, body }) => saveTraceLink(db, body.template),
});
