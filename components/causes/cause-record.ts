import { OUTCOMES } from "@/domain/causes/causes";
import type { CauseSummary } from "@/domain/causes/report";
import { hasOutcome } from "../cause-parts/outcomes";
import type { Cell } from "../ui/csv";

/** A cause as a row of a spreadsheet. */
export function causeRecord(row: CauseSummary): Record<string, Cell> {
  const { environment, service, cause, path, status, conversations, accounts } = row;
  const { breaks, one_time_breaks, newly_stale_blocks, stripped_blocks, outcomes } = row;
  const { first_seen, first_release, last_seen, since_release } = row;
  return {
    ...{ environment, service, cause, path, status, conversations, accounts },
    ...{ breaks, one_time_breaks, newly_stale_blocks },
    ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, hasOutcome(cause, outcome) ? outcomes[outcome] : 0])),
    ...{ stripped_blocks, first_seen, first_release, last_seen, since_release },
  };
}
