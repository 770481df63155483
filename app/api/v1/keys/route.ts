import { getKeys, postKey } from "@/api/access/keys";
import { route } from "@/api/core/route";

export const GET = route(getKeys);
export const POST = route(postKey);
