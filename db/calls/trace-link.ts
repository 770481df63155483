import { eq } from "drizzle-orm";
import type { Executor } from "../client";
import { linkTemplates } from "../schema/link-templates";

const IS_TRACE = eq(linkTemplates.kind, "trace");

export async function readTraceLink(db: Executor): Promise<string | null> {
  const [row] = await db.select().from(linkTemplates).where(IS_TRACE);
  return row?.template ?? null;
}

export async function saveTraceLink(db: Executor, template: string | null): Promise<void> {
  if (template === null) await db.delete(linkTemplates).where(IS_TRACE);
  else {
    await db
      .insert(linkTemplates)
      .values({ kind: "trace", template })
      .onConflictDoUpdate({ target: linkTemplates.kind, set: { template } });
  }
}
