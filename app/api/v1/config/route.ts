import { getConfig, putConfig } from "@/api/config/config";
import { route } from "@/api/core/route";

export const GET = route(getConfig);
export const PUT = route(putConfig);
