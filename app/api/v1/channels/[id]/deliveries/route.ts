import { getDeliveries } from "@/api/alerts/channels";
import { route } from "@/api/core/route";

export const GET = route(getDeliveries);
