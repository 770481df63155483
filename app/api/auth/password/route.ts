import { postPassword } from "@/api/access/sessions";
import { route } from "@/api/core/route";

export const POST = route(postPassword);
