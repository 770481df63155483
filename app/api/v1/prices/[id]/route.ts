import { deletePrice } from "@/api/calls/cost";
import { route } from "@/api/core/route";

export const DELETE = route(deletePrice);
