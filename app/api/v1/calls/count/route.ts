import { getCallsCount } from "@/api/calls/calls";
import { route } from "@/api/core/route";

export const GET = route(getCallsCount);
