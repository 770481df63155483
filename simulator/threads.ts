import { spell } from "./canonical";
import { Refusal } from "./errors";
import type { Ledger } from "./ledger";
import type { Message, MessageRequest } from "./wire";

const FIXED_BY_THREAD = ["model", "thinking", "tool_choice", "context_management", "output_config"];

function fingerprint(request: MessageRequest, betas: string[]): string {
  return spell([...FIXED_BY_THREAD.map((field) => request[field] ?? null), [...new Set(betas)].sort()]);
}

export function checkThread({ thread, compaction, context_management }: MessageRequest, counting: boolean): void {
  if (!thread) return;
  if (counting) throw new Refusal("thread: not available when counting tokens.");
  if (compaction) throw new Refusal("compaction: not available on a thread.");
  if (context_management?.edits?.length) throw new Refusal("context_management.edits: not available on a thread.");
}

/** A continuation with its thread's history before it. Paths index that whole history. */
export function resumeThread(request: MessageRequest, betas: string[], ledger: Ledger): MessageRequest {
  if (request.thread?.type !== "continue") return request;
  const thread = ledger.threads.get(request.thread.previous_message_id ?? "");
  if (!thread) throw new Refusal("No thread has this `previous_message_id`.", 404, "thread_not_found");
  if (thread.fingerprint !== fingerprint(request, betas)) {
    const message = "The betas, model or settings differ from those this thread was created with.";
    throw new Refusal(message, 400, "thread_fingerprint_mismatch");
  }
  return { ...request, ...thread.history, messages: [...thread.history.messages, ...request.messages] };
}

export function holdThread(request: MessageRequest, betas: string[], message: Message, ledger: Ledger): void {
  if (!request.thread) return;
  const messages = [...request.messages, { role: "assistant", content: message.content }];
  const history = { system: request.system, tools: request.tools, messages };
  ledger.threads.set(message.id, { fingerprint: fingerprint(request, betas), history });
}
