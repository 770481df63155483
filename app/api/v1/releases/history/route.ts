import { route } from "@/api/core/route";
import { getReleaseHistory } from "@/api/releases/releases";

export const GET = route(getReleaseHistory);
