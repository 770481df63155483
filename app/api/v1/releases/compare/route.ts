import { route } from "@/api/core/route";
import { getReleaseComparison } from "@/api/releases/releases";

export const GET = route(getReleaseComparison);
