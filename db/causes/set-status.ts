import { sql } from "drizzle-orm";
import type { StatusChange } from "@/metrics/cause-report";
import type { Executor } from "../client";
import { causeMarks } from "../schema/cause-marks";

export async function setCauseStatus(db: Executor, { key, status, since = Date.now() }: StatusChange): Promise<void> {
  const { environment, service, cause, path } = causeMarks;
  const row = { ...key, path: key.path ?? "" };
  if (status === "open") {
    await db
      .delete(causeMarks)
      .where(
        sql`(${environment}, ${service}, ${cause}, ${path}) = (${row.environment}, ${row.service}, ${row.cause}, ${row.path})`,
      );
    return;
  }
  const mark = { mark: status, since: new Date(since) };
  await db
    .insert(causeMarks)
    .values({ ...row, ...mark })
    .onConflictDoUpdate({ target: [environment, service, cause, path], set: mark });
}
