import { postResetLink } from "@/api/access/people";
import { route } from "@/api/core/route";

export const POST = route(postResetLink);
