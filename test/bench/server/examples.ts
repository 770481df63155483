import { sql } from "drizzle-orm";
import { rows } from "@/db/client";
import { ceilTo, DAY_MS, toIso } from "@/domain/time";
import type { Installation } from "./installation";

/** A month of a history, and its largest cause, a broken call and a release to ask about. */
export async function examplesIn(product: Installation) {
  const to = ceilTo(Date.now(), DAY_MS);
  const range = { from: toIso(to - 30 * DAY_MS), to: toIso(to) };
  const month = `from=${range.from}&to=${range.to}&environment=production`;
  const [cause] = (await product.get(`/api/v1/causes?${month}`)).rows;
  // Its calls are no copies, so they have outlines.
  const [call] = await rows<any>(
    product.db,
    sql`select call_id as id, end_user, request_id from findings join calls on id = call_id and calls.time = findings.time
      where call_id ~ '[a-zA-Z0-9]$' order by findings.time desc limit 1`,
  );
  const [release] = (await product.get("/api/v1/releases/history?environment=production")).rows.slice(-30);
  return { to, range, month, cause, call, release };
}
export type Examples = Awaited<ReturnType<typeof examplesIn>>;
