import { getSwallowedText } from "@/api/calls/swallowed-text";
import { route } from "@/api/core/route";

export const GET = route(getSwallowedText);
