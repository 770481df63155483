import { getGroupLimits, putGroupLimit } from "@/api/access/group-limits";
import { route } from "@/api/core/route";

export const GET = route(getGroupLimits);
export const PUT = route(putGroupLimit);
