import { deleteInvitation } from "@/api/access/people";
import { route } from "@/api/core/route";

export const DELETE = route(deleteInvitation);
