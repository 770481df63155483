/** The errors about thinking that look like a prefix mismatch and are none. */

import { invalidSignature, Refusal } from "./errors";
import type { Ledger } from "./ledger";
import type { Prompt, Signed } from "./prompt";
import type { Settings } from "./settings";
import { answersToolCall, blocksOf, isThinking, type MessageRequest, type Turn } from "./wire";

function checkSigned({ signature, path, block }: Signed, ledger: Ledger, { backend }: Settings): void {
  const fields = { thinking: ["signature", "thinking"], redacted_thinking: ["data"] }[block.type] ?? [];
  const missing = fields.find((field) => typeof block[field] !== "string");
  if (missing) throw new Refusal(`${path}.${block.type}.${missing}: Field required`);
  if (ledger.origins.get(signature)?.backend !== backend) throw new Refusal(invalidSignature(path, block.type));
}

/** The turn whose tool calls are being answered must come back with all its thinking as it was made, or with none. */
function checkOpenTurn(turn: Turn, index: number, prompt: Prompt, { origins, dropped }: Ledger): void {
  const signed = prompt.signed.filter(({ path }) => path.startsWith(`messages.${index}.`));
  const first = blocksOf(turn.content)[0];
  if (first && !isThinking(first) && signed.some(({ signature }) => origins.get(signature)?.opensTurn)) {
    throw new Refusal(
      `messages.${index}.content.0: If an assistant message contains any thinking blocks, the first block must be \`thinking\` or \`redacted_thinking\`. Found \`${first.type}\`.`,
    );
  }
  const modified = signed.find(
    ({ signature, block }, at) =>
      block.thinking !== origins.get(signature)?.text ||
      signed.findIndex((other) => other.signature === signature) < at,
  );
  const sent = new Set(signed.map(({ signature }) => signature));
  const incomplete = signed.find(({ signature }) =>
    origins.get(signature)?.turn.some((other) => !sent.has(other) && !dropped.has(other)),
  );
  const refused = modified ?? incomplete;
  if (refused) {
    throw new Refusal(
      `${refused.path}: \`thinking\` or \`redacted_thinking\` blocks in the latest assistant message cannot be modified.`,
    );
  }
}

function checkLoopOpensWithThinking(messages: Turn[]): void {
  const opened = messages.findLastIndex((turn) => turn.role === "user" && !answersToolCall(turn));
  const first = messages.findIndex((turn, index) => index > opened && turn.role === "assistant");
  const blocks = blocksOf(messages[first]?.content);
  if (blocks[0] && !blocks.some(isThinking)) {
    throw new Refusal(
      `messages.${first}.content.0.type: Expected \`thinking\` or \`redacted_thinking\`, but found \`${blocks[0].type}\`.`,
    );
  }
}

export function checkThinking(request: MessageRequest, prompt: Prompt, ledger: Ledger, settings: Settings): void {
  const { messages, thinking } = request;
  for (const signed of prompt.signed) checkSigned(signed, ledger, settings);
  const latest = messages.findLastIndex((turn) => turn.role === "assistant");
  if (latest < 0 || !answersToolCall(messages[latest + 1])) return;
  checkOpenTurn(messages[latest] as Turn, latest, prompt, ledger);
  const kept = blocksOf(messages[latest]?.content).findIndex(isThinking);
  if (thinking?.type === "disabled" && kept >= 0) {
    throw new Refusal(
      `messages.${latest}.content.${kept}: When thinking is disabled, an \`assistant\` message in the final position cannot contain \`thinking\`.`,
    );
  }
  if (thinking?.type === "enabled") checkLoopOpensWithThinking(messages);
}
