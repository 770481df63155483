/** What one service did in a conversation, from which Readiness takes its verdict. */
import { addOnce, type CausePlace, type ConversationCall, hasThought, isAnswer, isRefused, type Source } from "./call";
import type { History } from "./history";
import type { ReadinessVerdict } from "./readiness";

export interface ServicePart extends Pick<Source, "environment" | "service"> {
  calls: number;
  /** The worst that has happened, or would on a model that enforces. */
  worst?: Exclude<ReadinessVerdict, "ready">;
  /** The cause behind that. Another service may have made it. */
  cause?: CausePlace & { service: string };
  isCauseOfRefusal?: boolean;
  /** Its `prefix_mismatch_behavior` settings. Null is unset. */
  behaviors: (string | null)[];
  /** The models and routes whose clean report is all that speaks for some call. */
  reliesOn: string[];
  hasThought?: boolean;
  /** It has sent thinking back, so an edit would have shown. */
  hasReplayed?: boolean;
  /** It has sent a history that nothing vouches for, and no thinking that would show an edit. */
  wasBlind?: boolean;
  hasCallWithoutOutline?: boolean;
}

export interface ServiceVerdict extends Pick<ServicePart, "environment" | "service" | "cause" | "behaviors"> {
  /** Null for a single call that replays no thinking, which says nothing about an upgrade. */
  verdict: ReadinessVerdict | null;
  /** A `ready` holds only if each of these is known to check. */
  reliesOn: string[];
}

const WORST_FIRST = ["rejected_today", "would_fail", "drops", "cannot_tell"] as const;

export const wayOf = ({ model, route }: Pick<Source, "model" | "route">): string => JSON.stringify([model, route]);

/** A block gets one reason, so a call with another kind of mismatch has not reported on its prefix. */
function hasCleanReport({ counts }: ConversationCall): boolean {
  return Boolean(counts.reporting_calls && !counts.model_mismatch_calls && !counts.other_mismatch_calls);
}

function faultOf(call: ConversationCall, { stale, isThinned }: History): ServicePart["worst"] {
  if (isRefused(call)) return "rejected_today";
  if (call.counts.prefix_allowed_calls) return "would_fail";
  if (call.counts.prefix_dropped_calls) return "drops";
  if (!stale) return undefined;
  if (isThinned) return "cannot_tell";
  return call.prefix_mismatch_behavior === "drop_block" ? "drops" : "would_fail";
}

export function addToService(part: ServicePart, call: ConversationCall, history: History): void {
  if (!isAnswer(call) && !isRefused(call)) return;
  const { link, finding, source } = call;
  const needsReport = !link || link.unknownOriginBlocks > 0;
  const fault = faultOf(call, history) ?? (needsReport && !hasCleanReport(call) ? "cannot_tell" : undefined);
  part.worst = WORST_FIRST.find((verdict) => verdict === fault || verdict === part.worst);
  if (needsReport) addOnce(part.reliesOn, wayOf(source));
  addOnce(part.behaviors, call.prefix_mismatch_behavior ?? null);

  if (finding && isRefused(call) && !part.isCauseOfRefusal) {
    part.cause = { service: source.service, cause: finding.cause, path: finding.path };
    part.isCauseOfRefusal = true;
  } else part.cause ??= history.stale;

  // Without an outline, thinking is taken to be sent back if any was made, or may have been.
  if (link ? link.sentThinking > 0 : part.hasThought) part.hasReplayed = true;
  else if (part.calls > 0 && !link?.extendsParent && !link?.continuesThread) part.wasBlind = true;
  if (hasThought(call) || !call.counts.content_known_calls) part.hasThought = true;
  if (!link) part.hasCallWithoutOutline = true;
  part.calls++;
}

export function verdictOf(part: ServicePart): ServiceVerdict {
  const { environment, service, worst, calls, hasReplayed, wasBlind, hasCallWithoutOutline } = part;
  const isOneShot = calls === 1 && !hasReplayed && !hasCallWithoutOutline;
  const verdict = worst ?? (isOneShot ? null : wasBlind && !hasReplayed ? "cannot_tell" : "ready");
  return {
    environment,
    service,
    verdict,
    cause: verdict === "rejected_today" || verdict === "would_fail" ? part.cause : undefined,
    behaviors: part.behaviors.toSorted(),
    reliesOn: verdict === "ready" ? part.reliesOn.toSorted() : [],
  };
}
