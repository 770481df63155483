/** The one function that makes a conversation of calls. It takes them in order, so a later call costs one step. */
import { extendRun } from "../calls/silent-runs";
import type { Cause } from "../causes/causes";
import {
  addOnce,
  type CallMark,
  type ConversationCall,
  findOrAdd,
  hasPrefixMismatch,
  inCallOrder,
  isAnswer,
  isRefused,
  markOf,
  type Source,
} from "./call";
import { type Count, OTHER_REASONS } from "./conversation";
import { type FaultGroup, type FaultNotes, noteAnswer, noteFault } from "./faults";
import { type Cast, castCall, castOf, changesCast, continuedIn } from "./helpers";
import { enterHistory, type History, type StoredRun } from "./history";
import { noteRefusal, type Refusal, recovers } from "./recovery";
import { addToRelease, type ReleasePart } from "./release-part";
import { addToService, type ServicePart } from "./service-part";

/** All that is known of a conversation after some of its calls. It is plain JSON. A turn is any call but a helper call. */
export interface Conversation {
  /** Its first turn, or its first call while it has none. */
  first: CallMark & Pick<ConversationCall, "source" | "sourceId" | "account" | "time_estimated">;
  lastTurnAt: number;
  lastCall: CallMark;
  label?: string;
  accounts: string[];
  /** Of its turns. */
  sources: Record<string, Source>;
  turns: number;
  longestPauseMs: number;
  /** A count that is left out is 0. */
  counts: Partial<Record<Count, number>>;
  replayedBlocks: number;
  unknownOriginBlocks: number;
  cause?: { cause: Cause; rank: number };
  /** Its latest 400 or else its latest mismatch or finding, and its latest response with a hidden update. */
  notable: { fault?: CallMark; hidden?: CallMark };
  cast: Cast;
  histories: History[];
  refusals: Refusal[];
  faultNotes: FaultNotes;
  services: (ServicePart & { lastRelease?: string; onFirstRelease: boolean })[];
  releases: ReleasePart[];
  /** One for each service that made any of its calls. */
  shares: Share[];
}

/** What one service's turns show by themselves. */
export interface Share extends Pick<Conversation, "notable"> {
  service: string;
  /** The times of its first and last turn. */
  turns?: { first: number; last: number };
  /** Those that it has not answered itself, with the other services that have. */
  refusals: (Refusal & { endedBy?: string[] })[];
}

/** A conversation, and what its latest calls added or changed beside it. */
export interface Followed {
  conversation: Conversation;
  helpers: Set<ConversationCall>;
  /** Each by the number of its first call. */
  faults: Map<number, FaultGroup>;
  runs: Map<number, StoredRun>;
}

function count({ counts }: Conversation, name: Count, amount: number | boolean | undefined = 0): void {
  if (amount) counts[name] = (counts[name] ?? 0) + Number(amount);
}

function shareOf({ shares }: Conversation, { source: { service } }: ConversationCall): Share {
  return findOrAdd(
    shares,
    (share) => share.service === service,
    () => ({ service, notable: {}, refusals: [] }),
  );
}

function countTurn(conversation: Conversation, call: ConversationCall): void {
  const { counts, finding } = call;
  count(conversation, isRefused(call) ? "rejected" : "failed", !counts.calls || counts.prefix_rejected_calls);
  count(conversation, "rejected_without_outline", isRefused(call) && !call.link);
  count(conversation, "cut_off", call.cut_off);
  count(conversation, "prefix_mismatches", hasPrefixMismatch(call));
  count(conversation, "model_mismatches", counts.model_mismatch_calls);
  count(conversation, "other_mismatches", counts.other_mismatch_calls);
  for (const reason of OTHER_REASONS) count(conversation, reason, call.otherReasons?.includes(reason));
  count(conversation, "other_dropped_blocks", counts.other_dropped_blocks);
  count(conversation, "hidden_responses", counts.swallowed_hidden_responses);
  count(conversation, "swallowed_replies", counts.swallowed_replies);
  count(conversation, "empty_responses", counts.empty_responses);
  count(conversation, "outlined", counts.outlined_calls ?? counts.outlined_failed_calls);
  count(conversation, "reporting", counts.reporting_calls);
  count(conversation, "breaks", Boolean(finding?.staleBlocks));
  count(conversation, "stripped_blocks", finding?.strippedBlocks);
}

/**
 * The cause of the latest 400 says most about a conversation, and failing that, the first known cause of a break.
 * One that began before the hook saw it can open with an `unknown` break, whatever edit it goes on to show.
 */
function noteCause(conversation: Conversation, call: ConversationCall): void {
  const { finding, counts } = call;
  const isFaulty = finding || hasPrefixMismatch(call) || counts.other_mismatch_calls;
  for (const { notable } of [conversation, shareOf(conversation, call)]) {
    if (isRefused(call) || (isFaulty && (!conversation.counts.rejected || !notable.fault)))
      notable.fault = markOf(call);
    if (counts.swallowed_hidden_responses) notable.hidden = markOf(call);
  }
  if (!finding) return;
  const rank = isRefused(call) ? 3 : finding.staleBlocks === 0 ? 0 : finding.cause === "unknown" ? 1 : 2;
  if (isRefused(call) || rank > (conversation.cause?.rank ?? -1)) conversation.cause = { cause: finding.cause, rank };
}

/** Gives whether the service's calls were all on one release so far. */
function addToParts({ services, releases }: Conversation, call: ConversationCall, history: History): boolean {
  const { environment, service, release } = call.source;
  const isOwn = (part: ServicePart | ReleasePart): boolean =>
    part.environment === environment && part.service === service;
  const own = findOrAdd(services, isOwn, () => ({
    ...{ environment, service, onFirstRelease: true },
    ...{ calls: 0, behaviors: [], reliesOn: [] },
  }));
  const previous = own.lastRelease;
  own.lastRelease = release;
  own.onFirstRelease &&= (previous ?? release) === release;
  addToService(own, call, history);
  const ofRelease = findOrAdd(
    releases,
    (part) => isOwn(part) && part.release === release,
    () => ({ environment, service, release, causes: [] }),
  );
  addToRelease(ofRelease, call, { previous, onFirstRelease: own.onFirstRelease });
  return own.onFirstRelease;
}

function addAnswer({ conversation, faults, runs }: Followed, call: ConversationCall, history: History): void {
  const [leading] = conversation.cast.agents;
  const isEnded = (refusal: Refusal): boolean => recovers(call, history, refusal, leading);
  for (const part of [conversation, shareOf(conversation, call)]) {
    part.refusals = part.refusals.filter((refusal) => !isEnded(refusal));
  }
  for (const refusal of conversation.shares.flatMap(({ refusals }) => refusals).filter(isEnded)) {
    refusal.endedBy = [...new Set(refusal.endedBy).add(call.source.service)].sort();
  }
  if (conversation.refusals.length === 0) {
    for (const retried of noteAnswer(conversation.faultNotes, call.time)) faults.set(retried.number, retried);
  }
  const { open, run } = extendRun(history.run, call, conversation.counts.attempts as number);
  const stored = run && { sourceId: call.sourceId, account: call.account, ...run };
  if (stored) runs.set(stored.first.number, stored);
  history.run = open && (stored ?? open);
}

const firstOf = ({ id, time, source, sourceId, account, time_estimated }: ConversationCall): Conversation["first"] => ({
  ...{ id, time, source, sourceId, account, time_estimated },
});

function addTurn(followed: Followed, call: ConversationCall): boolean {
  const { conversation } = followed;
  if (conversation.turns++ === 0) conversation.first = firstOf(call);
  else conversation.longestPauseMs = Math.max(conversation.longestPauseMs, call.time - conversation.lastTurnAt);
  conversation.lastTurnAt = Math.max(conversation.lastTurnAt, call.time);
  conversation.sources[call.sourceId] = call.source;
  const share = shareOf(conversation, call);
  share.turns = { first: share.turns?.first ?? call.time, last: Math.max(share.turns?.last ?? 0, call.time) };
  noteCause(conversation, call);
  countTurn(conversation, call);
  const history = enterHistory(conversation.histories, call);
  if (isRefused(call)) {
    for (const { refusals } of [conversation, share]) noteRefusal(refusals, call, history);
  } else if (isAnswer(call)) addAnswer(followed, call, history);
  return addToParts(conversation, call, history);
}

/** Takes a conversation on through later calls, given in order. It changes the conversation. */
export function followOn(conversation: Conversation, calls: readonly ConversationCall[]): Followed {
  const followed: Followed = { conversation, helpers: new Set(), faults: new Map(), runs: new Map() };
  const continued = continuedIn(calls);
  for (const call of calls) {
    const isHelper = castCall(conversation.cast, call, continued);
    count(conversation, "attempts", 1);
    count(conversation, "helper_calls", isHelper);
    conversation.label ??= call.conversation;
    conversation.replayedBlocks += call.link?.replayedBlocks ?? 0;
    conversation.unknownOriginBlocks += call.link?.unknownOriginBlocks ?? 0;
    addOnce(conversation.accounts, call.account);
    shareOf(conversation, call);
    if (inCallOrder(call, conversation.lastCall) > 0) conversation.lastCall = markOf(call);
    if (isHelper) followed.helpers.add(call);
    const onFirstRelease = isHelper || addTurn(followed, call);
    const number = conversation.counts.attempts as number;
    const group = noteFault(conversation.faultNotes, call, { number, onFirstRelease, isHelper });
    if (group) followed.faults.set(group.number, group);
  }
  return followed;
}

/** Whether `followOn` would give the same conversation as `follow` with all its calls. */
export function canFollowOn({ lastCall, cast }: Conversation, calls: readonly ConversationCall[]): boolean {
  return calls.every((call) => inCallOrder(call, lastCall) > 0 && !changesCast(cast, call));
}

/** The conversation that these calls make. They must be in order, and there must be one. */
export function follow(calls: readonly ConversationCall[]): Followed {
  const first = calls[0] as ConversationCall;
  const begun: Conversation = {
    first: firstOf(first),
    lastTurnAt: first.time,
    lastCall: markOf(first),
    accounts: [],
    sources: {},
    turns: 0,
    longestPauseMs: 0,
    counts: {},
    replayedBlocks: 0,
    unknownOriginBlocks: 0,
    notable: {},
    cast: castOf(calls, continuedIn(calls)),
    histories: [],
    refusals: [],
    faultNotes: { open: [] },
    services: [],
    releases: [],
    shares: [],
  };
  return followOn(begun, calls);
}
