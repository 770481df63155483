import { getRules, postRule } from "@/api/alerts/rules";
import { route } from "@/api/core/route";

export const GET = route(getRules);
export const POST = route(postRule);
