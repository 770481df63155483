import { type SQL, sql } from "drizzle-orm";
import type { TimeRange } from "@/domain/time";
import { hasLabels, inRanges } from "../scope";

export type Span = "hour" | "day";

export const ATTEMPTS = sql`sum(coalesce(calls, 0) + coalesce(failed_calls, 0))`;

/** A query of how many attempts the rollups have in each hour or day: of each of these accounts, or else of all, under `''`. */
export function attemptsIn(span: Span, ranges: readonly TimeRange[], accounts: string[] = []): SQL {
  const isOfAll = accounts.length === 0;
  const table = !isOfAll ? "daily_accounts" : span === "day" ? "daily_sources" : "hourly_sources";
  return sql`select time, ${sql.raw(isOfAll ? "''::text" : "account")} as account, ${ATTEMPTS} as attempts from ${sql.raw(table)}
    where ${inRanges(ranges)} and ${hasLabels({ account: accounts })} group by 1, 2`;
}
