import { requireChannel } from "@/alerts/manage-channels";
import { apiRoute } from "@/app/api/handler";
import { type IdContext, uuidParam } from "@/app/api/id-param";
import { database } from "@/app/database";
import { listDeliveries } from "@/db/alerts/deliveries";

export const GET = apiRoute<IdContext>("read", async (_request, context) => {
  const { id } = await requireChannel(database(), await uuidParam(context, "channel"));
  return { deliveries: await listDeliveries(database(), id) };
});
