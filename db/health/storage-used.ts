import { sql } from "drizzle-orm";
import type { Storage } from "@/metrics/health";
import { type Executor, rows } from "../client";

/** Each table with its partitions and indexes, largest first. The write-ahead log belongs to no database. */
export async function storageUsed(db: Executor): Promise<Storage> {
  const [storage] = await rows<Storage>(
    db,
    sql`select pg_database_size(current_database())::float8 as database_bytes,
          json_agg(sizes order by bytes desc, "table") as tables
        from (
          select coalesce(pg_partition_root(oid), oid)::regclass::text as "table",
            coalesce(sum(pg_total_relation_size(oid)), 0) as bytes
          from pg_class where relkind in ('r', 'p') and relnamespace = current_schema()::regnamespace group by 1
        ) as sizes`,
  );
  return storage as Storage;
}
