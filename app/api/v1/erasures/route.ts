import { postErasure } from "@/api/calls/erasures";
import { route } from "@/api/core/route";

export const POST = route(postErasure);
