import { route } from "@/api/core/route";
import { getHealth } from "@/api/health/health";

export const GET = route(getHealth);
