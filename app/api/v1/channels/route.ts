import { getChannels, postChannel } from "@/api/alerts/channels";
import { route } from "@/api/core/route";

export const GET = route(getChannels);
export const POST = route(postChannel);
