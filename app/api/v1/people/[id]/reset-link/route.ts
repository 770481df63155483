import { apiRoute } from "@/app/api/handler";
import type { IdContext } from "@/app/api/id-param";
import { database } from "@/app/database";
import { issueResetLink, issuerOf } from "@/auth/people";

export const POST = apiRoute<IdContext>("admin", async (request, { params }) =>
  issueResetLink(database(), (await params).id, await issuerOf(database(), request.headers)),
);
