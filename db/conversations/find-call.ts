import { sql } from "drizzle-orm";
import type { CallKey } from "@/metrics/cause-report";
import type { CallQuery } from "@/metrics/conversation";
import { type Executor, rows } from "../client";
import { isoTime } from "../iso-time";

/** Without a time, the latest call with this id. */
export async function findCall(db: Executor, { call, time }: CallQuery): Promise<CallKey | undefined> {
  const found = await rows<CallKey>(
    db,
    sql`select id, ${isoTime("time")} as time from calls
      where id = ${call} ${time ? sql`and time = ${time}` : sql``} order by 2 desc`,
  );
  return found[0];
}
