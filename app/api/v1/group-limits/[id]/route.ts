import { liftGroupLimit } from "@/api/access/group-limits";
import { route } from "@/api/core/route";

export const DELETE = route(liftGroupLimit);
