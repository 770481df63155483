import { liftGroupLimit } from "@/api/group-limits";
import { route } from "@/api/route";

export const DELETE = route(liftGroupLimit);
