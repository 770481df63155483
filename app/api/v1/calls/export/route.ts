import { getCallsExport } from "@/api/calls/calls";
import { route } from "@/api/core/route";

export const GET = route(getCallsExport);
