import { sql } from "drizzle-orm";
import type { Executor } from "../client";
import { ingestRefusals, senders } from "../schema/senders";

export type RefusalCount = typeof ingestRefusals.$inferInsert;

export async function addRefusals(db: Executor, refusals: RefusalCount[]): Promise<void> {
  await db
    .insert(ingestRefusals)
    .values(refusals)
    .onConflictDoUpdate({
      target: [ingestRefusals.hour, ingestRefusals.reason, ingestRefusals.service],
      set: { count: sql`${ingestRefusals.count} + excluded.count` },
    });
}

/** Health counts by service, not by account. So an account's rows are those of the services that served it alone. */
export async function eraseFromHealth(db: Executor, account: string): Promise<void> {
  await db.execute(sql`with own as (
      select environment, service from daily_account_sources join sources on sources.id = source_id
      group by environment, service having bool_and(account = ${account})
    ), losses as (
      delete from senders where (environment, service) in (select * from own) or ${account} in (environment, service)
    )
    delete from ingest_refusals where service = ${account} or service in (
      select service from own except select service from sources where (environment, service) not in (select * from own))`);
}

export type SenderTotal = Pick<typeof senders.$inferInsert, "id" | "reason" | "service" | "environment" | "count">;

/** Totals only grow, so a report that is resent or arrives out of order changes nothing. */
export async function storeSenderTotals(db: Executor, totals: SenderTotal[]): Promise<void> {
  if (totals.length === 0) return;
  await db
    .insert(senders)
    .values(totals.toSorted((a, b) => a.reason.localeCompare(b.reason)))
    .onConflictDoUpdate({
      target: [senders.id, senders.reason],
      set: { count: sql`excluded.count`, lastSeen: sql`now()` },
      setWhere: sql`excluded.count > ${senders.count}`,
    });
}
