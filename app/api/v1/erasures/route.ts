import { apiRoute, parseBody } from "@/app/api/handler";
import { withoutTimeLimit } from "@/app/database";
import { eraseAccount } from "@/db/erasure/erase-account";
import { erasureSchema } from "@/metrics/erasure";

export const POST = apiRoute("admin", async (request) => {
  const { account } = await parseBody(request, erasureSchema);
  return withoutTimeLimit((db) => eraseAccount(db, account));
});
