import { postAcknowledgement } from "@/api/alerts/incidents";
import { route } from "@/api/core/route";

export const POST = route(postAcknowledgement);
