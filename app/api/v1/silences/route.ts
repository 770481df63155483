import { getSilences, postSilence } from "@/api/alerts/silences";
import { route } from "@/api/core/route";

export const GET = route(getSilences);
export const POST = route(postSilence);
