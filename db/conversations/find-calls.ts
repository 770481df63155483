import { sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import type { CallQuery, Comparison } from "@/domain/conversations/conversation";
import { type Executor, rows } from "../client";
import { withLabels } from "../lookups";
import { isoTime } from "../sql-time";

/** Without a time, the latest call with this id. */
export async function findCall(db: Executor, { call, time }: CallQuery): Promise<CallKey | undefined> {
  const found = await rows<CallKey>(
    db,
    sql`select id, ${isoTime("time")} as time from calls
      where id = ${call} ${time ? sql`and time = ${time}` : sql``} order by 2 desc`,
  );
  return found[0];
}

type ComparedCalls = Omit<Comparison, "diff"> & { path: string | null };

/** A finding's call, and the call that its cause was found against. Undefined for a call without a finding. */
export async function findComparedCalls(db: Executor, { call, time }: CallQuery): Promise<ComparedCalls | undefined> {
  const [found] = await rows<ComparedCalls>(
    db,
    sql`select path,
        json_build_object('id', call_id, 'time', ${isoTime("found.time")}, 'release', found.release,
          'service', found.service, 'route', found.route, 'organization_id', bad.settings->>'organization_id') as first_bad,
        case when origin_call_id is not null then
          json_build_object('id', origin_call_id, 'time', ${isoTime("origin_time")}, 'release', origin_release,
            'service', coalesce(origin_service, good.service), 'route', good.route, 'organization_id', good.settings->>'organization_id')
        end as last_good
      from labelled_findings as found
      left join lateral ${withLabels("call_at(call_id, found.time)")} as bad on true
      left join lateral ${withLabels("call_at(origin_call_id, origin_time)")} as good on true
      where call_id = ${call} ${time ? sql`and found.time = ${time}` : sql``}
      order by found.time desc limit 1`,
  );
  return found;
}
