import { sql } from "drizzle-orm";
import type { Executor } from "../client";
import type { Person } from "../schema/people";
import { listPeople } from "./list-people";

/** Changes to the team run one at a time, so that two cannot both make the first admin or remove the last. */
export function withPeopleLocked<Result>(
  db: Executor,
  change: (tx: Executor, team: Person[]) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`lock table people in share row exclusive mode`);
    return change(tx, await listPeople(tx));
  });
}
