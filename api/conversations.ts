import { listConversations } from "@/db/conversations/list-conversations";
import { searchConversations } from "@/db/conversations/search-conversations";
import { listByVerdict } from "@/db/readiness/list-by-verdict";
import {
  comparisonQuerySchema,
  comparisonSchema,
  conversationDetailSchema,
  conversationListSchema,
  conversationsQuerySchema,
  timelineQuerySchema,
} from "@/domain/conversations/conversation";
import { ApiError } from "@/domain/errors";
import { compareWithOrigin } from "./comparison";
import { operation } from "./operation";
import { getTimeline } from "./timeline";

export const getConversations = operation({
  route: "GET /api/v1/conversations",
  scope: "read",
  summary: "List or search conversations",
  query: conversationsQuerySchema,
  result: conversationListSchema,
  handle: ({ db, query }) => {
    if (query.search) return searchConversations(db, query.search);
    return query.verdict ? listByVerdict(db, query, query.verdict) : listConversations(db, query);
  },
});

export const getConversationTimeline = operation({
  route: "GET /api/v1/conversations/timeline",
  scope: "read",
  summary: "Read one conversation's calls",
  query: timelineQuerySchema,
  result: conversationDetailSchema,
  handle: async ({ db, query }) => {
    const timeline = await getTimeline(db, query);
    if (!timeline)
      throw new ApiError(404, "not_found", "This call is not stored. It may be past its retention, or erased.");
    return timeline;
  },
});

export const getComparison = operation({
  route: "GET /api/v1/conversations/comparison",
  scope: "read",
  summary: "Compare the two histories of a finding",
  query: comparisonQuerySchema,
  result: comparisonSchema,
  handle: async ({ db, query }) => {
    const comparison = await compareWithOrigin(db, query);
    if (!comparison)
      throw new ApiError(404, "not_found", "This call has no finding. A late event may have revised it.");
    return comparison;
  },
});
