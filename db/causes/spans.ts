/** When each release had a cause, whatever the range. */
import { type SQL, sql } from "drizzle-orm";
import { type Limit, narrow } from "@/domain/access/limit";
import type { CauseKey } from "@/domain/causes/status";
import { hasCitus } from "../citus/workers";
import { analyticRows, type Executor } from "../client";
import { hasLabels } from "../scope";
import { epochMs } from "../sql/time";
import { IS_SINCE_FIX, shouldHaveFix } from "./fixes";
import { IS_RECURRING } from "./recurring";

export interface Span {
  /** Which of the causes that were asked about. */
  index: number;
  release: string;
  first: number;
  last: number;
  /** Of its recurring findings. */
  from: number | null;
  to: number | null;
  /** One of its findings shows that the cause's fix failed. */
  reopens: boolean;
}

const ENDS = [
  ["first", "min", sql`true`],
  ["last", "max", sql`true`],
  ["first_recurring", "min", IS_RECURRING],
  ["last_recurring", "max", IS_RECURRING],
  ["time", "max", sql`mark = 'resolved' and time >= since and ${IS_SINCE_FIX}`],
] as const;

const WANTED = sql`index, environment, service, release, since, fixed_release`;

/** One index probe for each source, and a few more where it has the cause, however many findings that has. */
function probed(condition: SQL): SQL {
  const [first, ...others] = ENDS.map(([name, end, holds]) => {
    const order = sql.raw(end === "min" ? "asc" : "desc");
    const probe = (place: SQL): SQL => sql`(
      select time from findings where source_id = id and cause = wanted.cause and ${place} and ${holds} and ${condition}
      order by place ${order}, time ${order} limit 1)`;
    return sql`case when path is null then ${probe(sql`place is null`)} else ${probe(sql`place = wanted.path`)} end as ${sql.raw(name)}`;
  });
  return sql`select ${WANTED}, first, ${sql.join(others, sql`, `)}
    from (select *, ${first} from wanted join sources using (environment, service) offset 0) as wanted where first is not null`;
}

/** Citus cannot probe its workers for each row of a query, so there they read through the causes' findings. */
function scanned(condition: SQL): SQL {
  const ends = ENDS.map(([name, end, holds]) => sql`${sql.raw(end)}(time) filter (where ${holds}) as ${sql.raw(name)}`);
  return sql`select ${WANTED}, ${sql.join(ends, sql`, `)} from wanted join sources using (environment, service)
    join findings on source_id = id and findings.cause = wanted.cause and coalesce(place, '') = coalesce(wanted.path, '')
    where ${condition} group by ${WANTED}`;
}

export async function readSpans(db: Executor, keys: readonly CauseKey[], within?: Limit): Promise<Span[]> {
  const given = keys.map(({ environment, service, cause, path }, index) => ({
    ...{ index, environment, service },
    ...{ cause, path },
  }));
  const own = hasLabels(narrow({}, within));
  // Citus sends its workers only the sources that the query itself narrows.
  const ends = (await hasCitus(db))
    ? scanned(sql`${own} and sources.service in ${keys.map(({ service }) => service)}`)
    : probed(own);
  return analyticRows<Span>(
    db,
    sql`with wanted as materialized (
        select key.*, mark, since, fixed_release
        from json_to_recordset(${JSON.stringify(given)}::json) as key(index int, environment text, service text, cause text, path text)
        left join cause_marks as marks on (marks.environment, marks.service, marks.cause, marks.path)
          = (key.environment, key.service, key.cause, coalesce(key.path, ''))),
      ends as materialized (${ends})
      select index, release, ${epochMs("min(first)")} as first, ${epochMs("max(last)")} as last,
        ${epochMs("min(first_recurring)")} as from, ${epochMs("max(last_recurring)")} as to,
        bool_or(case when time is null then false else ${shouldHaveFix("ends", within)} end) as reopens
      from ends where first is not null group by 1, 2 order by 3, 2`,
  );
}
