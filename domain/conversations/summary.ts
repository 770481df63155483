import { toIso } from "../time";
import type { CallMark } from "./call";
import { type ConversationSummary, type Count, OTHER_REASONS } from "./conversation";
import type { Conversation } from "./follow";
import type { Profile } from "./profile";

/** What is kept of a conversation beside its profile. */
export interface Particulars extends Pick<Conversation, "lastTurnAt" | "label" | "counts" | "notable"> {
  first: CallMark & { account: string };
}

export function particularsOf({ first, lastTurnAt, label, counts, notable, refusals }: Conversation): Particulars {
  const unanswered = refusals.reduce((sum, { attempts }) => sum + attempts, 0);
  return { first, lastTurnAt, label, notable, counts: { ...counts, rejected_since_answer: unanswered || undefined } };
}

const callKey = ({ id, time }: CallMark): ConversationSummary["first_call"] => ({ id, time: toIso(time) });

export function summaryOf(particulars: Particulars, profile: Profile, matched?: CallMark): ConversationSummary {
  const { first, lastTurnAt, label = null, counts } = particulars;
  const all = <Name extends Count>(...names: Name[]): Record<Name, number> =>
    Object.fromEntries(names.map((name) => [name, counts[name] ?? 0])) as Record<Name, number>;
  return {
    label,
    state: profile.state,
    cause: profile.cause,
    account: first.account,
    environment: profile.environment,
    service: profile.service,
    models: [...new Set(profile.sources.map(({ model }) => model))].sort(),
    first_call: callKey(first),
    matched_call: callKey(matched ?? first),
    last_time: toIso(lastTurnAt),
    ...all("attempts", "helper_calls", "rejected", "rejected_since_answer", "failed", "cut_off"),
    ...all("prefix_mismatches", "model_mismatches", "other_mismatches", "other_dropped_blocks"),
    ...all("hidden_responses", "swallowed_replies", "empty_responses"),
    ...all("outlined", "reporting", "breaks", "stripped_blocks"),
    other_reasons: all(...OTHER_REASONS),
    recovery_checked: !counts.rejected_without_outline,
  };
}
