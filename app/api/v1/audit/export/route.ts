import { getAuditExport } from "@/api/access/audit";
import { route } from "@/api/core/route";

export const GET = route(getAuditExport);
