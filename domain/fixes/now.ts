import type { Outcome } from "../causes/causes";

export const REFUSAL_OUTCOMES: readonly Outcome[] = ["rejected", "refused"];
export const isRefusal = (outcome: Outcome): boolean => REFUSAL_OUTCOMES.includes(outcome);

/** What is known about a fault's 400s. Leave out what is not known. */
export interface Outage {
  /** The API refused calls over their thinking. */
  refused: boolean;
  /** Rescue is on, and either answered every refused call or left `some` refused. */
  rescued?: "all" | "some";
  /** The release to go back to, where the fault began with a later one. */
  lastGoodRelease?: string | null;
  /** The service is on that release again. */
  rolledBack?: boolean;
  /** Only conversations that crossed a deploy broke, so going back would break them again. */
  oneTime?: boolean;
  /** The calls continue a thread, whose history and settings the hook cannot change. */
  thread?: boolean;
  /** The errors name no block, as for a setting or a beta, so rescue has nothing to take away. */
  beyondRescue?: boolean;
  claudeCode?: boolean;
}

const RESCUE =
  "set `BINDWATCH_RESCUE=1` for your service or its proxy, and restart it. Stuck conversations then go on, without the thinking that the API refused.";
// Their thinking is bound to what the bad release sent, which the good one does not send either.
const AFTER_ROLLBACK = "A rollback alone may leave them stuck.";

function stopGap({ rescued, thread }: Outage): string | undefined {
  if (thread)
    return "start each stuck conversation on a new thread, with a summary of it. Rescue cannot mend a thread.";
  if (rescued === "some") {
    return "start each stuck conversation anew, with a summary of it. Rescue is on, and each call that it could not mend says why.";
  }
  return undefined;
}

/** How to end the 400s before the lasting fix is out. Names from the API are between backticks. Nothing, without 400s. */
export function whatToDoNow(outage: Outage): string | undefined {
  const { refused, rescued, lastGoodRelease, rolledBack, oneTime, claudeCode } = outage;
  if (rescued === "all") {
    return "Leave rescue on until the fix is out. It keeps these conversations going, without the thinking that the API refused.";
  }
  if (!refused) return undefined;
  if (claudeCode) return "Claude Code retries once without its thinking. If a session stays stuck, start a new one.";
  const rollBack = lastGoodRelease && !rolledBack && !oneTime ? `Roll back to ${lastGoodRelease}` : undefined;
  if (outage.beyondRescue && !outage.thread) return rollBack && `${rollBack}. Rescue cannot mend these calls.`;
  const step = stopGap(outage);
  if (rollBack) return `${rollBack}, ${step ? `and ${step}` : `or turn on rescue: ${RESCUE} ${AFTER_ROLLBACK}`}`;
  return step ? step.charAt(0).toUpperCase() + step.slice(1) : `Turn on rescue: ${RESCUE}`;
}
