import { sql } from "drizzle-orm";
import type { SinceFix } from "@/metrics/cause-report";
import type { CauseKey } from "@/metrics/cause-status";
import { SAMPLE_LIMITS } from "@/metrics/samples";
import { analyticRows, type Executor } from "../client";
import { ofCause, reopens } from "./status";

/** How the service's conversations have fared since a fix. One of a single call replays nothing, so it is no evidence. */
export async function sinceFix(db: Executor, key: CauseKey, since: string): Promise<SinceFix> {
  const most = SAMPLE_LIMITS.conversationsSinceFix;
  const [found] = await analyticRows<SinceFix>(
    db,
    sql`with begun as (
        select account, coalesce(label, first_call_id) from lineages join sources on sources.id = source_id
        where started_at >= ${since} and calls > 1 and environment = ${key.environment} and service = ${key.service}
        limit ${most}),
      hit as (
        select bool_or(${reopens(sql`${since}`)}) as recurring from labelled_findings
        where ${ofCause(key)} and time >= ${since} and conversation_started_at >= ${since}
        group by account, conversation)
      select greatest(count(*), (select count(*) from (select distinct * from begun) as once))::int as conversations,
        (select count(*) = ${most} from begun) as capped,
        count(*) filter (where recurring)::int as recurring, count(*) filter (where not recurring)::int as one_time
      from hit`,
  );
  return found as SinceFix;
}
