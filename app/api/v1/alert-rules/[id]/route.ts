import { deleteRule, patchRule } from "@/api/alerts/rules";
import { route } from "@/api/core/route";

export const PATCH = route(patchRule);
export const DELETE = route(deleteRule);
