import { postConfigPlan } from "@/api/config/config";
import { route } from "@/api/core/route";

export const POST = route(postConfigPlan);
