import { type SQL, sql } from "drizzle-orm";
import type { TimeRange } from "@/domain/time";
import { type Executor, rows } from "./client";
import { SOURCE_LABELS } from "./schema/calls";
import { inScope } from "./scope";

/**
 * The ways to look up `calls` and `outlines` once for each row of a query. Citus spreads those two tables over its
 * workers and cannot plan such a subquery, but can run a function. Postgres inlines these, and plans as it would
 * without them.
 *
 * A statement that also reads either table directly must keep Citus's planner away from the look-ups, which can crash
 * it. Put the direct read in one materialized step of the outermost `with`, and the look-ups in later ones.
 */
const LOOKUPS = {
  "call_at(text, timestamptz) returns setof calls": "select * from calls where id = $1 and time = $2 limit 1",
  "calls_with_label(text) returns setof calls": "select * from calls where conversation = $1",
  "outline_at(text, timestamptz) returns setof outlines":
    "select * from outlines where call_id = $1 and call_time = $2 limit 1",
  "outlines_of_lineage(bigint) returns setof outlines": "select * from outlines where lineage_id = $1",
};

export async function hasCitus(db: Executor): Promise<boolean> {
  return (await rows(db, sql`select from pg_extension where extname = 'citus'`)).length > 0;
}

export async function rebuildLookups(tx: Executor): Promise<void> {
  // Inlined, a look-up would go past Citus and read the coordinator's empty table. PL/pgSQL is never inlined.
  const isInlined = !(await hasCitus(tx));
  for (const [signature, query] of Object.entries(LOOKUPS)) {
    const body = isInlined ? `sql as $$${query}$$` : `plpgsql as $$begin return query ${query}; end$$`;
    await tx.execute(sql.raw(`create or replace function ${signature} stable parallel safe language ${body}`));
  }
}

// The arguments below are SQL of our own, never a user's text.

/** A subquery with the columns of `labelled_calls`, over a look-up of calls. */
export function withLabels(lookup: string): SQL {
  return sql`(select looked_up.*, ${SOURCE_LABELS}, settings from ${sql.raw(lookup)} as looked_up
    left join sources on sources.id = looked_up.source_id
    left join call_settings on call_settings.id = looked_up.settings_id offset 0)`;
}

/** A subquery with some columns of one call's row in `call_links`. */
export function linkAt(id: string, time: string, columns = "lineage_id, linked_conversation"): SQL {
  return sql.raw(`(select ${columns} from (
    select lineage_id, coalesce(label, first_call_id) as linked_conversation
    from outline_at(${id}, ${time}) join lineages on lineages.id = lineage_id limit 1) as link)`);
}

/** The conversation of a row named `call`. Only a call without a label costs a look-up. */
export const LABEL_OR_LINK = sql`coalesce(call.conversation, ${linkAt("call.id", "call.time", "linked_conversation")})`;

/** `findings`, for a subquery within a scan of calls. Citus sends its workers the rows of this range. */
export function findingsIn({ from, to }: TimeRange): SQL {
  return sql`(select * from findings where ${inScope({ from, to, filters: {} })}) as findings`;
}
