/** What is kept of a running conversation, so that neither its next call nor a late one needs all the others. */
import { type BilledCall, type Costs, costsOn, type Ledger } from "../cost/ledger";
import { type CallMark, type ConversationCall, inCallOrder } from "./call";
import { type Conversation, canFollowOn, type Followed, followOn } from "./follow";

/** A conversation and the ledgers of its costs, after some of its calls. */
export interface Stage {
  conversation: Conversation;
  ledgers?: Ledger[];
}

export interface Running extends Stage {
  /** Earlier stages, oldest first. A late call goes on from the last one before it. */
  checkpoints: Stage[];
}

/** A conversation with fewer calls than lie between two is as quickly made anew. */
const CHECKPOINTS = { callsBetween: 64, kept: 2 };

export const attemptsOf = (stage?: Stage): number => stage?.conversation.counts.attempts ?? 0;

export function toRunning({ conversation, ledgers }: Stage, earlier: Stage[] = []): Running {
  const stage = { conversation, ledgers };
  const isDue = attemptsOf(stage) >= attemptsOf(earlier.at(-1)) + CHECKPOINTS.callsBetween;
  return { conversation, ledgers, checkpoints: isDue ? [...earlier, stage].slice(-CHECKPOINTS.kept) : earlier };
}

export function checkpointsBefore({ checkpoints }: Running, calls: readonly CallMark[]): Stage[] {
  return checkpoints.filter(({ conversation }) => calls.every((call) => inCallOrder(call, conversation.lastCall) > 0));
}

type Calls = readonly (ConversationCall & BilledCall)[];

/** Takes a stage on through later calls, and changes it. Undefined if only all the conversation's calls can tell. */
export function goOn({ conversation, ledgers }: Stage, calls: Calls): (Followed & Costs) | undefined {
  const costs = ledgers && canFollowOn(conversation, calls) ? costsOn(ledgers, calls) : undefined;
  return costs && { ...followOn(conversation, calls), ...costs };
}

/** The numbers of the groups of faults and of the runs that a conversation may have had, and has no longer. */
export type Undone = Record<"faults" | "runs", number[]>;

/** The same from a checkpoint, through all the calls since. It undoes what they had made of the `latest` stage. */
export function goOnAgain(
  checkpoint: Stage,
  latest: Stage,
  calls: Calls,
): (Followed & Costs & { undone: Undone }) | undefined {
  const stage = structuredClone(checkpoint);
  const openGroups = stage.conversation.faultNotes.open.map((group) => [group.number, group] as const);
  const openRuns = stage.conversation.histories.flatMap(({ run }) => run ?? []);
  const next = goOn(stage, calls);
  if (!next) return undefined;
  const faults = new Map([...openGroups, ...next.faults]);
  const runs = new Map([
    ...openRuns.flatMap((run) => (run.last ? [[run.first.number, run] as const] : [])),
    ...next.runs,
  ]);
  const later = Array.from({ length: attemptsOf(latest) - attemptsOf(checkpoint) }, (_, at) => attemptsOf(latest) - at);
  const undone = {
    faults: later.filter((number) => !faults.has(number)),
    runs: [...later, ...openRuns.map(({ first }) => first.number)].filter((number) => !runs.has(number)),
  };
  return { ...next, faults, runs, undone };
}
