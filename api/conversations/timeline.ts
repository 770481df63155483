import { recordsOf } from "@/db/calls/read-records";
import type { Executor } from "@/db/client";
import { findCall } from "@/db/conversations/find-calls";
import type { StoredCall } from "@/db/conversations/read-calls";
import { readConversationCalls } from "@/db/conversations/timeline";
import { callsWithin } from "@/db/conversations/within";
import { readMessageFates } from "@/db/diagnosis/histories";
import type { Limit } from "@/domain/access/limit";
import type { CallRecord } from "@/domain/calls/record";
import { repliesTo, silentTurnsIn } from "@/domain/calls/replies";
import { longestFirst } from "@/domain/calls/silent-runs";
import { isAnswered, isFromPerson } from "@/domain/calls/steps";
import { hasPrefixMismatch, isRefused, keyOf } from "@/domain/conversations/call";
import {
  CONVERSATION_LIMITS,
  type ConversationDetail,
  type Finding,
  notableCall,
  pageOf,
  type TimelineCall,
} from "@/domain/conversations/conversation";
import { follow } from "@/domain/conversations/follow";
import { profileOf } from "@/domain/conversations/profile";
import type { TimelineQuery } from "@/domain/conversations/query";
import { particularsOf, summaryOf } from "@/domain/conversations/summary";
import { toIso } from "@/domain/time";

type Numbered = StoredCall & { number: number; history?: number; isHelper: boolean };

function findingsIn(calls: readonly Numbered[]): Map<Numbered, Finding> {
  const findings = new Map<Numbered, Finding>();
  for (const call of calls) {
    if (!call.finding) continue;
    const { cause, path, exactPath, outcome, staleBlocks, strippedBlocks, oneTime } = call.finding;
    const { environment, service } = call.source;
    findings.set(call, {
      ...{ id: call.id, time: toIso(call.time), number: findings.size + 1 },
      ...{ key: { environment, service, cause, path }, path: exactPath, outcome },
      ...{ stale_blocks: staleBlocks, stripped_blocks: strippedBlocks, one_time: oneTime },
    });
  }
  return findings;
}

/**
 * The call whose finding explains the one asked for. A fault is found once, so a retry or a later mismatch has none of
 * its own, and takes the latest of its kind in the same history.
 */
function callBehind(asked: Numbered, calls: readonly Numbered[]): Numbered | undefined {
  const mismatched = hasPrefixMismatch(asked);
  if (asked.finding && (asked.finding.staleBlocks > 0 || !mismatched)) return asked;
  const earlier = calls.slice(0, asked.number).filter(({ history, finding }) => {
    if (!finding || history !== asked.history) return false;
    return mismatched ? finding.staleBlocks > 0 : isRefused(asked) && ["refused", "rejected"].includes(finding.outcome);
  });
  const rejected = isRefused(asked) ? earlier.findLast(({ finding }) => finding?.outcome === "rejected") : undefined;
  return (mismatched && rejected) || earlier.at(-1);
}

/** A page of a call's conversation, read in the light of all its calls. Undefined when that call is not stored. */
export async function getTimeline(
  db: Executor,
  query: TimelineQuery,
  within?: Limit,
): Promise<ConversationDetail | undefined> {
  const key = await findCall(db, query, within);
  const whole = key ? await readConversationCalls(db, key) : [];
  const stored = callsWithin(within, whole);
  if (!key || stored.length === 0) return undefined;
  const { conversation, helpers, runs: found } = follow(stored);
  const calls = stored.map(
    (call, at): Numbered => ({ ...call, number: at + 1, history: call.link?.history, isHelper: helpers.has(call) }),
  );
  const asked = calls.find((call) => keyOf(call) === keyOf(key)) as Numbered;
  const turns = calls.filter(({ isHelper }) => !isHelper);
  const lastTurn = turns.at(-1) ?? asked;

  const summary = summaryOf(particularsOf(conversation), profileOf(conversation), asked);
  const runs = [...found.values()].map(({ sourceId: _source, account: _account, ...run }) => run).sort(longestFirst);
  const silentTurns = silentTurnsIn(turns, runs);
  const notable = query.open === "notable" ? notableCall(summary, silentTurns, lastTurn.number) : undefined;
  const page = Math.min(query.page ?? pageOf(notable ?? asked.number), pageOf(calls.length));
  const offset = (page - 1) * CONVERSATION_LIMITS.pageCalls;
  const paged = calls.slice(offset, offset + CONVERSATION_LIMITS.pageCalls);

  const shown = [...paged, asked, lastTurn];
  // A message's fate is read from the later calls of its history, whoever made them.
  const fated = stored.length === whole.length ? shown : [];
  const messages = fated.filter((call) => isFromPerson(call) && !call.isHelper && isAnswered(call));
  const [records, fates] = await Promise.all([recordsOf(db, shown), readMessageFates(db, messages)]);
  // An erasure came between the two reads.
  if (shown.some((call) => !records.has(keyOf(call)))) return getTimeline(db, query, within);
  const [findings, replies, behind] = [findingsIn(calls), repliesTo(turns), callBehind(asked, calls)];
  const told = (call: Numbered): TimelineCall => ({
    ...(records.get(keyOf(call)) as CallRecord),
    finding: findings.get(call),
    helper: call.isHelper || undefined,
    reply: replies.get(call.number),
    message_fate: fates[messages.indexOf(call)],
  });
  return {
    summary,
    silence: silentTurns,
    offset,
    calls: paged.map(told),
    asked: { call: told(asked), number: asked.number, finding_id: behind?.id ?? null },
    last_turn: told(lastTurn),
    previous_model: turns.findLast(({ number }) => number <= offset)?.source.model ?? null,
    findings: [...findings].flatMap(([call, finding]) =>
      finding.number <= CONVERSATION_LIMITS.findings || call === asked || call === behind ? finding : [],
    ),
    rescued_calls: turns.filter(({ counts }) => counts.rescued_calls).length,
    findings_total: findings.size,
    silent_runs: runs.filter(({ first, last }) => last.number > offset && first.number <= offset + paged.length),
  };
}
