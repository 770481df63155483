import { and, eq, isNull, lte, or, sql } from "drizzle-orm";
import type { Rule, RuleDefinition, RuleStatus } from "@/domain/alerts/rule";
import type { Executor } from "../client";
import { alertDefaults, alertRules } from "../schema/alerts";

const isActive = sql`not (${alertRules.definition} -> 'paused')::boolean`;

function toRule(row: typeof alertRules.$inferSelect): Rule {
  return { id: row.id, ...row.definition };
}

export async function listRules(db: Executor): Promise<RuleStatus[]> {
  const found = await db.select().from(alertRules).orderBy(alertRules.position);
  return found.map((row) => ({
    ...toRule(row),
    evaluated_at: row.evaluatedAt?.toISOString() ?? null,
    error: row.error,
  }));
}

export async function insertRule(db: Executor, rule: Rule): Promise<void> {
  const { id, ...definition } = rule;
  await db.insert(alertRules).values({ id, definition });
}

/** Makes those that this installation has never had, unless a rule of the user's has the name. */
export async function insertDefaultRules(db: Executor, definitions: readonly RuleDefinition[]): Promise<void> {
  await db.transaction(async (tx) => {
    const names = definitions.map(({ name }) => ({ name }));
    const unseen = await tx.insert(alertDefaults).values(names).onConflictDoNothing().returning();
    const taken = await listRules(tx);
    for (const definition of definitions) {
      const isIt = ({ name }: { name: string }): boolean => name === definition.name;
      if (unseen.some(isIt) && !taken.some(isIt)) await tx.insert(alertRules).values({ definition });
    }
  });
}

/** Waits for a running evaluation of the rule, and holds off the next. */
export async function lockRule(tx: Executor, id: string): Promise<Rule | undefined> {
  const [row] = await tx.select().from(alertRules).where(eq(alertRules.id, id)).for("no key update");
  return row && toRule(row);
}

/** Locks the rule, unless another replica has it or has evaluated it since `dueBy`. */
export async function claimRule(tx: Executor, id: string, dueBy: number): Promise<Rule | undefined> {
  const isDue = or(isNull(alertRules.evaluatedAt), lte(alertRules.evaluatedAt, new Date(dueBy)));
  const [row] = await tx
    .select()
    .from(alertRules)
    .where(and(eq(alertRules.id, id), isActive, isDue))
    .for("no key update", { skipLocked: true });
  return row && toRule(row);
}

export async function updateRule(
  db: Executor,
  id: string,
  fields: Partial<typeof alertRules.$inferInsert>,
): Promise<void> {
  await db.update(alertRules).set(fields).where(eq(alertRules.id, id));
}

export async function deleteRule(db: Executor, id: string): Promise<void> {
  await db.delete(alertRules).where(eq(alertRules.id, id));
}
