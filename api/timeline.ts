import type { Executor } from "@/db/client";
import { findCall } from "@/db/conversations/find-calls";
import { readSteps } from "@/db/conversations/read-steps";
import { summariseConversations } from "@/db/conversations/summarise";
import { readTimelinePage } from "@/db/conversations/timeline-page";
import { readMessageFates } from "@/db/diagnosis/histories";
import { type MessageFate, repliesTo, silenceIn } from "@/domain/calls/replies";
import { silentRuns } from "@/domain/calls/silent-runs";
import { isFromPerson, loneCalls, type Step } from "@/domain/calls/steps";
import {
  type ConversationDetail,
  notableCall,
  pageOf,
  type TimelineCall,
  type TimelineQuery,
} from "@/domain/conversations/conversation";

const keyOf = ({ id, time }: { id: string; time: string | number }): string => `${new Date(time).getTime()} ${id}`;

async function readFates(db: Executor, messages: readonly Step[]): Promise<Map<string, MessageFate | undefined>> {
  const fates = await readMessageFates(
    db,
    messages.map(({ id, time }) => ({ id, time: new Date(time).getTime() })),
  );
  return new Map(messages.map((message, at) => [keyOf(message), fates[at]]));
}

/** A page of a call's conversation, read in the light of all its calls. Undefined when that call is not stored. */
export async function getTimeline(db: Executor, query: TimelineQuery): Promise<ConversationDetail | undefined> {
  const seed = await findCall(db, query);
  if (!seed) return undefined;
  const [[summary], [steps = []]] = await Promise.all([summariseConversations(db, [seed]), readSteps(db, [seed])]);
  if (!summary) return undefined;

  const runs = silentRuns(steps);
  const silence = silenceIn(steps, runs);
  const notable = query.open === "notable" ? notableCall(summary, silence) : undefined;
  const page = await readTimelinePage(db, seed, query.page ?? (notable && pageOf(notable)));
  if (!page) return undefined;

  const { calls, asked, offset } = page;
  const shown = new Set([...calls, asked.call].map(keyOf));
  const messages = steps.filter((step) => isFromPerson(step) && shown.has(keyOf(step)));
  const allReplies = repliesTo(steps);
  const replies = new Map(messages.map((step) => [keyOf(step), allReplies.get(step.number)]));
  const fates = await readFates(db, messages);
  const lone = new Set(loneCalls(steps).map(keyOf));
  const told = (call: TimelineCall): TimelineCall => ({
    ...call,
    stands_alone: lone.has(keyOf(call)) || undefined,
    reply: replies.get(keyOf(call)),
    message_fate: fates.get(keyOf(call)),
  });
  return {
    ...page,
    summary,
    silence,
    silent_runs: runs.filter(({ first, last }) => last.number > offset && first.number <= offset + calls.length),
    calls: calls.map(told),
    asked: { ...asked, call: told(asked.call) },
  };
}
