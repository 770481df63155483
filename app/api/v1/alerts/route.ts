import { getAlerts } from "@/api/alerts/alerts";
import { route } from "@/api/core/route";

export const GET = route(getAlerts);
