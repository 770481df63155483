import { z } from "zod";
import { readSwallowedText } from "@/db/calls/read-swallowed";
import { swallowedTextSchema } from "@/domain/calls/swallowed";
import { scopeParams, toScope } from "@/domain/metrics/query";
import { operation } from "../core/operation";

export const getSwallowedText = operation({
  route: "GET /api/v1/swallowed-text",
  scope: "read",
  underLimit: "query",
  summary: "Break swallowed text down by display setting and tool, with the longest silent runs",
  query: z.strictObject(scopeParams).transform(toScope),
  result: swallowedTextSchema,
  handle: ({ db, query }) => readSwallowedText(db, query),
});
