import { sql } from "drizzle-orm";

/** `labelled_findings` with the `mark` and `since` of each cause, less those of calls whose time is an estimate. */
export const MARKED_FINDINGS = sql`(
  select found.*, mark, since from labelled_findings as found
  left join cause_marks as marks on (marks.environment, marks.service, marks.cause, marks.path)
    = (found.environment, found.service, found.cause, coalesce(place, ''))
  where not exists (select from estimated_ids where estimated_ids.id = call_id)
) as finding`;
