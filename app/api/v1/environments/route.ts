import { getEnvironments } from "@/api/calls/overview";
import { route } from "@/api/core/route";

export const GET = route(getEnvironments);
