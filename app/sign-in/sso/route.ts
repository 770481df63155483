import { getSsoReturn } from "@/api/access/sso";
import { route } from "@/api/core/route";

export const GET = route(getSsoReturn);
