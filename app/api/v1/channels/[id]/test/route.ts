import { guardFromEnv } from "@/alerts/channels/address-guard";
import { testChannel } from "@/alerts/manage-channels";
import { apiRoute } from "@/app/api/handler";
import { type IdContext, uuidParam } from "@/app/api/id-param";
import { database } from "@/app/database";
import { originFor } from "@/auth/public-url";

export const POST = apiRoute<IdContext>("admin", async (request, context) =>
  testChannel(database(), await uuidParam(context, "channel"), guardFromEnv(), originFor(request.headers)),
);
