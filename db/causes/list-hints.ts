import { CAUSE_LIMITS, type CallKey, type Evidence } from "@/domain/causes/report";
import type { QueryScope } from "@/domain/metrics/query";
import { readBreakdown } from "../breakdowns/read";
import type { Executor } from "../client";

/** What the API said of the prefix mismatches that have no outline. */
export async function listHints(db: Executor, scope: QueryScope): Promise<Pick<Evidence, "hints">> {
  const found = await readBreakdown(db, scope, "hints", ({ environment, service }) =>
    JSON.stringify({ environment, service }),
  );
  const hints = found
    .sort((a, b) => b.counts.calls - a.counts.calls || (a.group + a.name).localeCompare(b.group + b.name))
    .slice(0, CAUSE_LIMITS.hints)
    .map(({ group, name, counts, latest }) => {
      const [error_hint, mismatch_hint] = JSON.parse(name as string);
      return { ...JSON.parse(group), error_hint, mismatch_hint, calls: counts.calls, latest: latest as CallKey };
    });
  return { hints };
}
