import { postChannelTest } from "@/api/alerts/channels";
import { route } from "@/api/core/route";

export const POST = route(postChannelTest);
