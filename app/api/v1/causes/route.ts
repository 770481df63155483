import { getCauses } from "@/api/causes/causes";
import { route } from "@/api/core/route";

export const GET = route(getCauses);
