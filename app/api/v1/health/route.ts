import { ApiError, errorResponse } from "@/app/api/handler";
import { database } from "@/app/database";
import { describeOutage } from "@/db/errors";
import { ping } from "@/db/ping";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  try {
    await ping(database());
    return Response.json({ status: "ok" });
  } catch (error) {
    return errorResponse(new ApiError(503, "database_unavailable", describeOutage(error)));
  }
}
