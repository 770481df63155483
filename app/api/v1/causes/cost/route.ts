import { getCauseCost } from "@/api/causes/cause-pages";
import { route } from "@/api/core/route";

export const GET = route(getCauseCost);
