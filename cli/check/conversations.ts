import { type Call, isContinuation } from "@/diagnosis/calls/call";
import type { Finding } from "@/diagnosis/finding";
import type { CallRecord } from "@/domain/calls/record";
import type { ConversationCall } from "@/domain/conversations/call";
import type { ConversationState } from "@/domain/conversations/conversation";
import { follow } from "@/domain/conversations/follow";
import { groupCalls } from "@/domain/conversations/group";
import { stateOf } from "@/domain/conversations/profile";

/** The state of each conversation, by the server's own function. `calls` are in the order sent. */
export function statesOf(findings: Finding[], calls: Map<Call, { record: CallRecord }>): ConversationState[] {
  const findingOf = new Map(findings.map((finding) => [finding.call, finding]));
  const all = [...calls].map(([call, { record }]): ConversationCall => {
    const finding = findingOf.get(call);
    const { environment, service, release, route, model } = record;
    return {
      ...record,
      time: call.time,
      source: { environment, service, release, route, model },
      sourceId: call.source.id,
      link: {
        history: call.lineage,
        ref: call.ref,
        parentRef: call.parent?.ref,
        system: call.setup.system,
        tools: call.setup.tools,
        continuesThread: isContinuation(call),
        sentThinking: call.request.thinking,
        replayedBlocks: 0,
        unknownOriginBlocks: 0,
      },
      finding: finding && { ...finding, path: finding.path ?? null, oneTime: false },
    };
  });
  return groupCalls(all)
    .map(follow)
    .flatMap(({ conversation }) => (conversation.turns > 0 ? stateOf(conversation) : []));
}
