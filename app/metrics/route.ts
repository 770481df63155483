import { route } from "@/api/core/route";
import { getPrometheusMetrics } from "@/api/health/health";

export const GET = route(getPrometheusMetrics);
