import { getRefusals } from "@/api/health";
import { route } from "@/api/route";

export const GET = route(getRefusals);
