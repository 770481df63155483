import { getConversationsExport } from "@/api/conversations";
import { route } from "@/api/route";

export const GET = route(getConversationsExport);
