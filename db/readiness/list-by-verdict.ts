import { SAMPLE_LIMITS } from "@/domain/causes/samples";
import type { ConversationList } from "@/domain/conversations/conversation";
import { type Verdict, verdictOf } from "@/domain/conversations/readiness";
import type { QueryScope } from "@/domain/metrics/query";
import type { Executor } from "../client";
import { summariseConversations } from "../conversations/summarise";
import { sampleConversations } from "./sample-conversations";

/** The very conversations that Readiness counts under a verdict, each opening on the call that decided it. */
export async function listByVerdict(db: Executor, scope: QueryScope, verdict: Verdict): Promise<ConversationList> {
  const most = SAMPLE_LIMITS.conversationsOfVerdict;
  const samples = await sampleConversations(db, scope, most);
  const groups = samples.flatMap((sample) => sample.groups).filter((group) => verdictOf(group) === verdict);
  const seeds = groups.flatMap(({ calls }) => calls ?? []).sort((a, b) => b.time.localeCompare(a.time));
  const total = groups.reduce((sum, { conversations }) => sum + conversations, 0);
  const rows = await summariseConversations(db, seeds.slice(0, most));
  return { rows, searched_from: null, left_out: Math.max(0, total - most) };
}
