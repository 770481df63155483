import { apiRoute } from "@/app/api/handler";
import { database } from "@/app/database";
import { signOut } from "@/auth/sessions";

export const POST = apiRoute(
  "read",
  async (request) => new Response(null, { status: 204, headers: await signOut(database(), request.headers) }),
);
