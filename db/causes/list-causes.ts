import { type SQL, sql } from "drizzle-orm";
import type { CausesQuery } from "@/domain/causes/query";
import type { CauseHistory, CauseList, CauseSummary } from "@/domain/causes/report";
import type { Executor } from "../client";
import { causeHistories, causeStatuses } from "./cause-history";
import { countCauses } from "./count-causes";

export type CauseCounts = Omit<CauseSummary, keyof CauseHistory>;

export const COUNTS = [
  "findings",
  "one_time",
  "breaks",
  "one_time_breaks",
  "newly_stale_blocks",
  "stripped_blocks",
  "blocks",
  "conversations",
  "accounts",
] as const;

/** The counts that the dashboard shows of each cause, most conversations first. It gives one row past the limit. */
export function summaryCounts(db: Executor, scope: CausesQuery, where?: SQL): Promise<CauseCounts[]> {
  return countCauses(db, scope, {
    measures: [...COUNTS, "outcomes", "trend"],
    where,
    orderBy: sql`conversations desc, breaks desc, findings desc, environment, service, cause, place`,
    limit: scope.limit && scope.limit + 1,
  });
}

async function countsWithStatus(db: Executor, scope: CausesQuery): Promise<CauseCounts[]> {
  if (!scope.status?.length) return summaryCounts(db, scope);
  const all = await summaryCounts(db, { ...scope, limit: undefined });
  const statuses = await causeStatuses(db, all, scope.within);
  return all.filter((_, index) => scope.status?.includes(statuses[index] ?? "open"));
}

export async function listCauses(db: Executor, scope: CausesQuery): Promise<CauseList> {
  const counted = await countsWithStatus(db, scope);
  const shown = counted.slice(0, scope.limit);
  const histories = await causeHistories(db, shown, scope.within);
  const rows = shown.flatMap((counts, index) => {
    const history = histories[index];
    return history ? { ...counts, ...history } : [];
  });
  return { rows, ...(counted.length > shown.length && { truncated: true }) };
}
