import { getDemoSignIn } from "@/api/access/sessions";
import { route } from "@/api/core/route";

export const GET = route(getDemoSignIn);
