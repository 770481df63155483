import { getIncidents } from "@/api/alerts/incidents";
import { route } from "@/api/core/route";

export const GET = route(getIncidents);
