import { route } from "@/api/core/route";
import { postMcp } from "@/api/mcp/mcp";

export const POST = route(postMcp);
