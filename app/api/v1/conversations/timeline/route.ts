import { getConversationTimeline } from "@/api/conversations/conversations";
import { route } from "@/api/core/route";

export const GET = route(getConversationTimeline);
