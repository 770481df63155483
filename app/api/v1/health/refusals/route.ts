import { route } from "@/api/core/route";
import { getRefusals } from "@/api/health/health";

export const GET = route(getRefusals);
