import { getServiceReadiness } from "@/api/conversations/readiness";
import { route } from "@/api/core/route";

export const GET = route(getServiceReadiness);
