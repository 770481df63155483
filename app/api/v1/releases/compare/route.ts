import { getReleaseComparison } from "@/api/conversations/releases";
import { route } from "@/api/core/route";

export const GET = route(getReleaseComparison);
