import { putCauseStatus } from "@/api/causes/cause-pages";
import { route } from "@/api/core/route";

export const PUT = route(putCauseStatus);
