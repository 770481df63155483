import { deleteChannel, patchChannel } from "@/api/alerts/channels";
import { route } from "@/api/core/route";

export const PATCH = route(patchChannel);
export const DELETE = route(deleteChannel);
