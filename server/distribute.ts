import { distribute } from "@/db/citus/distribute";
import { connect, disconnect } from "@/db/client";
import { migrate } from "@/db/migrate";
import { externalPostgres } from "./database";
import { packagePath } from "./package-path";
import { POOLS } from "./pools";

/** Brings the database at DATABASE_URL up to this release, and distributes it. */
export async function distributeDatabase(shards: number): Promise<string[]> {
  const postgres = await externalPostgres();
  if (!postgres) throw new Error("Set DATABASE_URL to the coordinator of a Citus cluster.");
  const db = connect(postgres.url, POOLS.migration);
  try {
    await migrate(db, packagePath("db/migrations"));
    return await distribute(db, shards);
  } finally {
    await disconnect(db);
  }
}
