import { apiRoute, parseBody } from "@/app/api/handler";
import { database } from "@/app/database";
import { createKey } from "@/auth/keys";
import { listKeys } from "@/db/keys/list-keys";
import { newKeySchema } from "@/metrics/access-schemas";

export const GET = apiRoute("admin", async () => ({ keys: await listKeys(database()) }));

export const POST = apiRoute("admin", async (request) => createKey(database(), await parseBody(request, newKeySchema)));
