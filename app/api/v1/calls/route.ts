import { getCalls } from "@/api/calls/calls";
import { route } from "@/api/core/route";

export const GET = route(getCalls);
