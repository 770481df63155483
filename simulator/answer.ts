import { defaultBlocks, makeBlock } from "./content";
import { appliedEdits, compactsNow } from "./context-management";
import type { Ledger } from "./ledger";
import { checksPrefix } from "./platforms";
import { type Prompt, withTurns } from "./prompt";
import type { Random } from "./random";
import type { Reply, ScriptedBlock, Settings } from "./settings";
import { billedPieces, cacheMissReason, readThroughCache, tokensIn, totalTokens } from "./usage";
import { type ApiVerdict, judge } from "./verdict";
import { type Block, type Entry, isThinking, type Message, type MessageRequest, signatureOf } from "./wire";

export interface World {
  ledger: Ledger;
  settings: Settings;
  random: Random;
}

/** A request that passed every check. */
export interface Accepted {
  request: MessageRequest;
  prompt: Prompt;
  verdict: ApiVerdict;
  reports: boolean;
}

export interface Answer {
  message: Message;
  verdict: ApiVerdict;
  /** What a stream says before a fallback. */
  opening: { model: string; input_transformations?: Entry[] };
}

function makeContent(request: MessageRequest, reply: Reply, tokens: number, random: Random): Block[] {
  const make = (blocks: ScriptedBlock[], model: string): Block[] =>
    blocks.flatMap((block) => makeBlock(block, request, model, random));
  if (request.compaction) return make(reply.blocks?.length === 0 ? [] : ["compaction"], request.model);
  const { fallback, blocks = defaultBlocks(request) } = reply;
  const compaction = make(compactsNow(request, tokens) ? ["compaction"] : [], request.model);
  if (!fallback) return [...compaction, ...make(blocks, request.model)];
  const marker = { type: "fallback", from: { model: request.model }, to: { model: fallback.to } };
  return [...compaction, ...make(fallback.before ?? [], request.model), marker, ...make(blocks, fallback.to)];
}

/** Records what each signed block was made under, and gives the tokens spent on thinking. */
function sign({ request, prompt }: Accepted, content: Block[], reply: Reply, world: World): number {
  const { organization, endUser, backend } = world.settings;
  let model = request.model;
  let thinkingTokens = 0;
  const afterFallback = content.slice(content.findLastIndex(({ type }) => type === "fallback") + 1);
  const turn = afterFallback.filter(isThinking).map(signatureOf);
  for (const [index, block] of content.entries()) {
    if (block.type === "fallback") model = reply.fallback?.to ?? model;
    if ((!isThinking(block) && block.type !== "connector_text") || !(block.signature ?? block.data)) continue;
    const soFar = [{ role: "assistant", content: content.slice(0, index + 1) }];
    const under = withTurns(prompt, soFar, request.messages.length, world.settings);
    const place = under.signed.at(-1);
    const made = place && !reply.unrecorded ? { prompt: under, place } : undefined;
    const tokens = world.settings.thinkingTokens ?? world.random.between(40, 600);
    thinkingTokens += tokens;
    const origin = {
      model,
      organization,
      endUser,
      backend,
      opensTurn: index === 0,
      turn,
      text: block.thinking,
      tokens,
      made,
    };
    world.ledger.origins.set(signatureOf(block), origin);
  }
  return thinkingTokens;
}

function stopReason(content: Block[]): string {
  const last = content.at(-1)?.type;
  return last === "tool_use" || last === "compaction" ? last : "end_turn";
}

export function answer(accepted: Accepted, reply: Reply, world: World): Answer {
  const { request, prompt } = accepted;
  const { ledger, settings, random } = world;
  const model = reply.fallback?.to ?? request.model;
  const verdict = reply.fallback ? judge(prompt, { ...request, model }, ledger, settings) : accepted.verdict;
  const report = ({ entries }: ApiVerdict): { input_transformations?: Entry[] } =>
    accepted.reports ? { input_transformations: [...entries, ...(reply.extraEntries ?? [])] } : {};
  for (const signature of verdict.dropped) ledger.dropped.add(signature);

  const pieces = billedPieces(prompt, verdict.dropped, ledger, settings);
  const tokens = totalTokens(pieces);
  const content = makeContent(request, reply, tokens, random);
  if (request.compaction && content[0]) {
    ledger.summaries.set(content[0].encrypted_content, {
      preservesThinking: checksPrefix(model, settings.platform),
      prompt,
      lastRole: request.messages.at(-1)?.role,
    });
  }
  const thinking_tokens = sign(accepted, content, reply, world);
  const visible = JSON.stringify(content.filter((block) => !isThinking(block)));
  const counts = {
    ...readThroughCache(request, model, pieces, ledger),
    output_tokens: thinking_tokens + tokensIn(visible, settings),
  };
  const message: Message = {
    id: `msg_${random.token(24)}`,
    type: "message",
    role: "assistant",
    model,
    content,
    stop_reason: reply.stopReason ?? stopReason(content),
    stop_sequence: null,
    usage: { ...counts, output_tokens_details: { thinking_tokens } },
    ...report(verdict),
  };
  if (reply.fallback) {
    message.usage.iterations = [
      { type: "message", model: request.model, ...counts, output_tokens: 0 },
      { type: "fallback_message", model, ...counts },
    ];
  }
  if (request.context_management) {
    message.context_management = { applied_edits: appliedEdits(request, prompt, tokens, settings) };
  }
  if (request.diagnostics) message.diagnostics = { cache_miss_reason: cacheMissReason(request, prompt, ledger) };
  ledger.answered.set(message.id, { model, prompt });
  return { message, verdict, opening: { model: request.model, ...report(accepted.verdict) } };
}
