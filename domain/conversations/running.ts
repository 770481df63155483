/** What is kept of a running conversation, so that neither its next call nor a late one needs all the others. */

import { type BilledCall, type Costs, costsOf, costsOn, type Ledger } from "../cost/ledger";
import { type CallMark, type ConversationCall, inCallOrder, keyOf } from "./call";
import { type Conversation, canFollowOn, type Followed, follow, followOn } from "./follow";
import { castOf, continuedIn } from "./helpers";

/** A conversation and the ledgers of its costs, after some of its calls. */
export interface Stage {
  conversation: Conversation;
  /** Without them, it cannot be taken on. */
  ledgers?: Ledger[];
}

export interface Running extends Stage {
  /** Earlier stages, oldest first. A late call goes on from the last one before it. */
  checkpoints: Stage[];
}

/** A stage, and the rows that its latest calls added or changed. */
export type Progress = Omit<Followed, "helpers"> & Costs;

type Calls = readonly (ConversationCall & BilledCall)[];

/** Fewer calls than this are quickly read again. */
const CALLS_BETWEEN_CHECKPOINTS = 64;
const CHECKPOINTS_KEPT = 2;

export const attemptsOf = (stage?: Stage): number => stage?.conversation.counts.attempts ?? 0;

export function toRunning({ conversation, ledgers }: Stage, earlier: Stage[] = []): Running {
  const stage = { conversation, ledgers };
  const isDue = ledgers && attemptsOf(stage) >= attemptsOf(earlier.at(-1)) + CALLS_BETWEEN_CHECKPOINTS;
  return { conversation, ledgers, checkpoints: (isDue ? [...earlier, stage] : earlier).slice(-CHECKPOINTS_KEPT) };
}

export function checkpointsBefore({ checkpoints }: Running, calls: readonly CallMark[]): Stage[] {
  return checkpoints.filter(({ conversation }) => calls.every((call) => inCallOrder(call, conversation.lastCall) > 0));
}

/** Takes a stage on through later calls, and changes it. Undefined if only all the conversation's calls can tell. */
export function goOn({ conversation, ledgers }: Stage, calls: Calls): Progress | undefined {
  const costs = ledgers && canFollowOn(conversation, calls) ? costsOn(ledgers, calls) : undefined;
  return costs && { ...followOn(conversation, calls), ...costs };
}

function joined(first: Pick<Progress, "faults" | "runs" | "charged">, next: Progress): Progress {
  return {
    ...next,
    faults: new Map([...first.faults, ...next.faults]),
    runs: new Map([...first.runs, ...next.runs]),
    charged: [...new Map([...first.charged, ...next.charged].map((each) => [keyOf(each), each])).values()],
  };
}

/**
 * Takes many calls in two steps, to leave a checkpoint well before the last. One at the very end would be of no use where
 * a sender is always behind another.
 */
function inTwoSteps(calls: Calls, take: (calls: Calls) => Progress | undefined): (Progress & Running) | undefined {
  const middle = calls.length - CALLS_BETWEEN_CHECKPOINTS;
  const first = middle >= CALLS_BETWEEN_CHECKPOINTS ? take(calls.slice(0, middle)) : undefined;
  if (!first) return undefined;
  const checkpoint = structuredClone({ conversation: first.conversation, ledgers: first.ledgers });
  const next = goOn(first, calls.slice(middle));
  return next && { ...joined(first, next), checkpoints: [checkpoint] };
}

/** From all its calls, in order. */
export function makeAnew(calls: Calls): Progress & Running {
  const take = (some: Calls): Progress => ({ ...follow(some), ...costsOf(some) });
  // Only all the calls tell who leads it.
  const leaderOf = (some: Calls): string => JSON.stringify(castOf(some, continuedIn(some)).agents);
  const stepped = inTwoSteps(calls, (first) => (leaderOf(first) === leaderOf(calls) ? take(first) : undefined));
  return stepped ?? { ...take(calls), checkpoints: [] };
}

/** Like `goOn`, but it leaves the checkpoint as it is, and also gives the rows that were still open there. */
function goOnFrom(checkpoint: Stage, calls: Calls): Progress | undefined {
  const stage = structuredClone(checkpoint);
  const { faultNotes, histories } = stage.conversation;
  const faults = new Map(faultNotes.open.map((group) => [group.number, group]));
  const runs = new Map(histories.flatMap(({ run }) => (run?.last ? [[run.first.number, run] as const] : [])));
  const next = goOn(stage, calls);
  return next && joined({ faults, runs, charged: [] }, next);
}

/** The numbers of the groups of faults and of the runs that a conversation may have had, and has no longer. */
export type Undone = Record<"faults" | "runs", number[]>;

/** Goes on from the last of some checkpoints through all the calls since, in place of the `latest` stage. */
export function goOnAgain(
  checkpoints: readonly Stage[],
  latest: Stage,
  calls: Calls,
): (Progress & Running & { undone: Undone }) | undefined {
  const checkpoint = checkpoints.at(-1) as Stage;
  const take = (some: Calls): Progress | undefined => goOnFrom(checkpoint, some);
  const stepped = inTwoSteps(calls, take);
  const next = stepped ?? take(calls);
  // An account that is gone is being erased, and its labels must go too.
  if (!next || latest.conversation.accounts.some((account) => !next.conversation.accounts.includes(account)))
    return undefined;
  const later = Array.from({ length: attemptsOf(latest) - attemptsOf(checkpoint) }, (_, at) => attemptsOf(latest) - at);
  const openRuns = checkpoint.conversation.histories.flatMap(({ run }) => run?.first.number ?? []);
  const undone = {
    faults: later.filter((number) => !next.faults.has(number)),
    runs: [...later, ...openRuns].filter((number) => !next.runs.has(number)),
  };
  return { ...next, undone, checkpoints: [...checkpoints, ...(stepped?.checkpoints ?? [])] };
}
