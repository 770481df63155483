import { getCauseAdvice } from "@/api/cause-pages";
import { route } from "@/api/route";

export const GET = route(getCauseAdvice);
