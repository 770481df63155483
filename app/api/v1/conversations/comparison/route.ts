import { getComparison } from "@/api/conversations/conversations";
import { route } from "@/api/core/route";

export const GET = route(getComparison);
