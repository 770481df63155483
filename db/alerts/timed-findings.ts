import { sql } from "drizzle-orm";

/** Findings with their labels, less those of calls whose time is an estimate. */
export const TIMED_FINDINGS = sql`(
  select findings.*, environment, service, release, route, model from findings join sources on sources.id = source_id
  where not exists (select from estimated_ids where estimated_ids.id = call_id)
) as finding`;
