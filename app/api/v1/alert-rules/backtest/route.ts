import { postBacktest } from "@/api/alerts/rules";
import { route } from "@/api/core/route";

export const POST = route(postBacktest);
