import { type SQL, sql } from "drizzle-orm";
import type { CallMark } from "@/domain/conversations/call";
import { textList, timeList } from "../sql/lists";

/**
 * A condition that holds for these calls. It can also let through one call's id at another's time. It lists each time,
 * since Postgres takes a range in today's partition to be empty, and would read the whole day by its index on time.
 */
export function isAmongCalls(keys: readonly CallMark[], prefix: "" | "call_" = ""): SQL {
  return sql`${sql.raw(prefix)}time = any(${timeList(keys.map(({ time }) => time))})
    and ${sql.raw(prefix)}id = any(${textList(keys.map(({ id }) => id))})`;
}
