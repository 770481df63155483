/** Conditions that need the `since` and `fixed_release` of a cause's mark. */
import { type SQL, sql } from "drizzle-orm";
import { type Limit, narrow } from "@/domain/access/limit";
import { hasLabels } from "../scope";
import { IS_RECURRING } from "./recurring";

/** How long the fix may make no call, beside an older release that does, before it counts as rolled back. */
const ROLLOUT = sql`interval '1 hour'`;

/** Whether a release has the fix: it is the one named, or shipped after it. `labels` names a row with a source's labels. */
export function hasFix(labels: string): SQL {
  const of = sql.identifier(labels);
  return sql`(fixed_release is null or ${of}.release = fixed_release or not exists (
    select from sources as older
    where (older.environment, older.service, older.release) = (${of}.environment, ${of}.service, ${of}.release)
      and older.first_seen < since))`;
}

/** A condition on a finding. A fix itself breaks the conversations that are running, so only a block made after it counts. */
export const IS_SINCE_FIX = sql`(${IS_RECURRING} and coalesce(origin_time, conversation_started_at) >= since)`;

/**
 * Whether a release has the fix or, at the row's `time`, no release with the fix was serving. Under a limit on accounts
 * only their calls say so, and those are known by the day.
 */
export function shouldHaveFix(labels: string, within?: Limit): SQL {
  const of = sql.identifier(labels);
  const { account } = narrow({}, within);
  const [rollup, span] = account ? ["daily_account_sources", "24 hours"] : ["hourly_sources", "1 hour"];
  const bucket = sql.raw(`interval '${span}'`);
  const lastFixedCall = sql`(
    select max(served.time) + ${bucket} from ${sql.raw(rollup)} as served join sources as fixed on fixed.id = served.source_id
    where (fixed.environment, fixed.service) = (${of}.environment, ${of}.service) and ${hasLabels({ account })}
      and served.time > since - ${bucket} and ${hasFix("fixed")})`;
  return sql`(${hasFix(labels)} or time > greatest(since, ${lastFixedCall}) + ${ROLLOUT})`;
}

/** Whether a finding shows that a fix failed. `finding` names its row, which must be materialised for Citus. */
export const reopensFix = (finding: string): SQL => sql`(${IS_SINCE_FIX} and ${shouldHaveFix(finding)})`;
