import { route } from "@/api/core/route";
import { getHealthDetails } from "@/api/health/health";

export const GET = route(getHealthDetails);
