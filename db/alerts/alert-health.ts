import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";
import { isActive } from "./rules";

export interface AlertHealth {
  /** How long the most overdue rule has gone without an evaluation. Null when no rule is active. */
  lagSeconds: number | null;
  failingRules: number;
  pendingDeliveries: number;
  failingChannels: number;
}

export async function alertHealth(db: Executor): Promise<AlertHealth> {
  const [health] = await rows<AlertHealth>(
    db,
    sql`select max(greatest(extract(epoch from now() - coalesce(evaluated_at, created_at)), 0))::float8 as "lagSeconds",
        count(error)::int as "failingRules",
        (select count(*) from alert_deliveries where status = 'pending')::int as "pendingDeliveries",
        (select count(error) from alert_channels)::int as "failingChannels"
      from alert_rules where ${isActive}`,
  );
  return health as AlertHealth;
}
