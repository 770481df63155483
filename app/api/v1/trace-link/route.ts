import { getTraceLink, putTraceLink } from "@/api/calls/trace-link";
import { route } from "@/api/core/route";

export const GET = route(getTraceLink);
export const PUT = route(putTraceLink);
