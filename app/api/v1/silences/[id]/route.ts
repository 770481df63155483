import { endSilence } from "@/api/alerts/silences";
import { route } from "@/api/core/route";

export const DELETE = route(endSilence);
