import { getGroupLimits, putGroupLimit } from "@/api/group-limits";
import { route } from "@/api/route";

export const GET = route(getGroupLimits);
export const PUT = route(putGroupLimit);
