import { getIncident } from "@/api/alerts/incidents";
import { route } from "@/api/core/route";

export const GET = route(getIncident);
