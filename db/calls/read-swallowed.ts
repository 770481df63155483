import { rankTools, type SwallowedText } from "@/domain/calls/swallowed";
import type { QueryScope } from "@/domain/metrics/query";
import { readBreakdown } from "../breakdowns/read";
import type { Executor } from "../client";
import { readLongestRuns } from "../conversations/silent-runs";

/** What the totals cannot say about swallowed text. */
export async function readSwallowedText(db: Executor, scope: QueryScope): Promise<SwallowedText> {
  const [displays, tools, runs] = await Promise.all([
    readBreakdown(db, scope, "displays"),
    readBreakdown(db, scope, "tools"),
    readLongestRuns(db, scope),
  ]);
  const byDisplay = displays.map(({ name, counts }) => ({ display: name, ...counts }));
  return {
    displays: { rows: byDisplay.sort((a, b) => b.calls - a.calls || `${a.display}`.localeCompare(`${b.display}`)) },
    tools: { rows: rankTools(tools.map(({ name, counts }) => ({ tool: name as string, ...counts }))) },
    runs: { rows: runs },
  };
}
