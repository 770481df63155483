import { postSso } from "@/api/access/sso";
import { route } from "@/api/core/route";

export const POST = route(postSso);
