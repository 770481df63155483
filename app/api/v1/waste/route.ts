import { getWaste } from "@/api/calls/cost";
import { route } from "@/api/core/route";

export const GET = route(getWaste);
