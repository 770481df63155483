import { sql } from "drizzle-orm";
import type { CallQuery, Comparison } from "@/metrics/conversation";
import { type Executor, rows } from "../client";
import { isoTime } from "../iso-time";

type ComparedCalls = Omit<Comparison, "diff"> & { path: string | null };

/** A finding's call, and the call that its cause was found against. Undefined for a call without a finding. */
export async function findComparedCalls(db: Executor, { call, time }: CallQuery): Promise<ComparedCalls | undefined> {
  const [found] = await rows<ComparedCalls>(
    db,
    sql`select path, json_build_object('id', call_id, 'time', ${isoTime("time")}, 'release', release) as first_bad,
        case when origin_call_id is not null then
          json_build_object('id', origin_call_id, 'time', ${isoTime("origin_time")}, 'release', origin_release)
        end as last_good
      from labelled_findings where call_id = ${call} ${time ? sql`and time = ${time}` : sql``}
      order by time desc limit 1`,
  );
  return found;
}
