import { postDownload } from "@/api/access/audit";
import { route } from "@/api/core/route";

export const POST = route(postDownload);
