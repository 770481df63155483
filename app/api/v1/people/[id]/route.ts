import { deletePerson, patchPerson } from "@/api/access/people";
import { route } from "@/api/core/route";

export const PATCH = route(patchPerson);
export const DELETE = route(deletePerson);
