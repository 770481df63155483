import { getMetrics } from "@/api/calls/metrics";
import { route } from "@/api/core/route";

export const GET = route(getMetrics);
