import { eq, gt } from "drizzle-orm";
import type { StoredSilence } from "@/domain/alerts/silence";
import type { Executor } from "../client";
import { alertSilences } from "../schema/alerts";

export async function listSilences(db: Executor, now: number): Promise<StoredSilence[]> {
  const found = await db
    .select()
    .from(alertSilences)
    .where(gt(alertSilences.endsAt, new Date(now)))
    .orderBy(alertSilences.endsAt);
  return found.map(({ ruleId, endsAt, within, ...rest }) => ({
    ...rest,
    rule_id: ruleId,
    ends_at: endsAt.toISOString(),
    ...(within && { within }),
  }));
}

export async function insertSilence(db: Executor, { rule_id, ends_at, ...rest }: StoredSilence): Promise<void> {
  await db.insert(alertSilences).values({ ...rest, ruleId: rule_id, endsAt: new Date(ends_at) });
}

export async function deleteSilence(db: Executor, id: string): Promise<boolean> {
  return (await db.delete(alertSilences).where(eq(alertSilences.id, id)).returning()).length > 0;
}
