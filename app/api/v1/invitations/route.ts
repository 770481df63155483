import { getInvitations, postInvitation } from "@/api/access/people";
import { route } from "@/api/core/route";

export const GET = route(getInvitations);
export const POST = route(postInvitation);
