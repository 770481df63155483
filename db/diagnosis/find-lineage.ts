import { and, eq } from "drizzle-orm";
import type { Executor } from "../client";
import { outlines } from "../schema/diagnosis";

/** Undefined for a call that has no outline, or no longer has one. */
export async function findLineageId(db: Executor, call: { id: string; time: number }): Promise<number | undefined> {
  const [row] = await db
    .select({ id: outlines.lineageId })
    .from(outlines)
    .where(and(eq(outlines.callTime, new Date(call.time)), eq(outlines.callId, call.id)));
  return row?.id;
}
