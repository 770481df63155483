import { route } from "@/api/core/route";
import { postErasure } from "@/api/erasure/erasures";

export const POST = route(postErasure);
