import {
  comparisonSchema,
  conversationDetailSchema,
  conversationListSchema,
} from "@/domain/conversations/conversation";
import {
  comparisonQuerySchema,
  conversationsExportSchema,
  conversationsQuerySchema,
  timelineQuerySchema,
} from "@/domain/conversations/query";
import { ApiError } from "@/domain/errors";
import { exportDetails } from "../access/audit-export";
import { operation } from "../core/operation";
import { compareWithOrigin } from "./comparison";
import { exportConversations } from "./export";
import { listConversations } from "./select";
import { getTimeline } from "./timeline";

export const getConversations = operation({
  route: "GET /api/v1/conversations",
  scope: "read",
  underLimit: "query",
  summary: "List or search conversations",
  query: conversationsQuerySchema,
  result: conversationListSchema,
  handle: ({ db, query }) => listConversations(db, query),
});

export const getConversationsExport = operation({
  route: "GET /api/v1/conversations/export",
  scope: "read",
  underLimit: "query",
  summary: "Export a whole list of conversations",
  query: conversationsExportSchema,
  result: ["text/csv", "application/x-ndjson"],
  audit: "ahead",
  describe: ({ query }) => ({ details: exportDetails(query) }),
  handle: ({ db, query: { format, ...query } }) => exportConversations(db, query, format),
});

export const getConversationTimeline = operation({
  route: "GET /api/v1/conversations/timeline",
  scope: "read",
  underLimit: "handler",
  summary: "Read one conversation's calls",
  query: timelineQuerySchema,
  result: conversationDetailSchema,
  handle: async ({ db, query, within }) => {
    const timeline = await getTimeline(db, query, within);
    if (!timeline)
      throw new ApiError(404, "not_found", "This call is not stored. It may be past its retention, or erased.");
    return timeline;
  },
});

export const getComparison = operation({
  route: "GET /api/v1/conversations/comparison",
  scope: "read",
  underLimit: "handler",
  summary: "Compare the two histories of a finding",
  query: comparisonQuerySchema,
  result: comparisonSchema,
  handle: async ({ db, query, within }) => {
    const comparison = await compareWithOrigin(db, query, within);
    if (!comparison)
      throw new ApiError(404, "not_found", "This call has no finding. A late event may have revised it.");
    return comparison;
  },
});
