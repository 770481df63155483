import { getPeople } from "@/api/access/people";
import { route } from "@/api/core/route";

export const GET = route(getPeople);
