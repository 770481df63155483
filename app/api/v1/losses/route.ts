import { getLosses } from "@/api/calls/overview";
import { route } from "@/api/core/route";

export const GET = route(getLosses);
