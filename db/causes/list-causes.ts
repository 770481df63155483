import type { CausesQuery } from "@/domain/causes/query";
import type { CauseList } from "@/domain/causes/report";
import type { Executor } from "../client";
import { causeHistories, causeStatuses } from "./cause-history";
import { type CauseCounts, countCauses } from "./count-causes";

async function countsWithStatus(db: Executor, scope: CausesQuery): Promise<CauseCounts[]> {
  if (!scope.status?.length) return countCauses(db, scope);
  const all = await countCauses(db, { ...scope, limit: undefined });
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
