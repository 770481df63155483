import { getReleases } from "@/api/calls/overview";
import { route } from "@/api/core/route";

export const GET = route(getReleases);
