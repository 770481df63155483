import { erasedMark, eraseFromLog } from "@/db/audit/erased";
import { eraseFromHealth } from "@/db/health/senders";
import { erasureResultSchema, erasureSchema } from "@/domain/erasure";
import { erase } from "@/erasure/erase";
import { operation } from "../core/operation";

export const postErasure = operation({
  route: "POST /api/v1/erasures",
  scope: "admin",
  summary: "Erase one account's or one user's data",
  body: erasureSchema,
  result: erasureResultSchema,
  noTimeLimit: true,
  // The entry must not keep the label that is erased, yet whoever knows the label can still find it.
  describe: async ({ db, body, result }) => {
    const marked = Object.entries(body).map(async ([kind, label]) => `${kind} ${await erasedMark(db, label)}`);
    return {
      target: (await Promise.all(marked)).join(", "),
      details: result ? [`erased_attempts: ${result.erased_attempts}`] : [],
    };
  },
  handle: async ({ db, body }) => {
    const label = (body.user ?? body.account) as string;
    await eraseFromLog(db, label);
    // Before the calls go, since only they tell which services were the account's own.
    if (body.user === undefined) await eraseFromHealth(db, label);
    return erase(db, body);
  },
});
