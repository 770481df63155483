import { deleteKey } from "@/api/access/keys";
import { route } from "@/api/core/route";

export const DELETE = route(deleteKey);
