import { DAY_MS } from "@/domain/time";
import { outlineOf } from "@/sdk/outline";
import { seeded } from "../../support/random";
import { drawAccount, MODELS, SERVICES, type TrafficShape, token } from "./traffic";

type Random = ReturnType<typeof seeded>;

const TOOLS = ["search", "read", "write", "refund", "lookup", "AskUserQuestion"];
/** A conversation breaks half way on average, so this makes about 3% of calls mismatch. */
const BREAKING_SHARE = 0.06;

/** Each spoils every earlier block, and leaves the messages in their places. */
const EDITS: ((request: any, random: Random) => unknown)[] = [
  ({ system }, random) => Object.assign(random.pick(system), { text: "Changed." }),
  ({ tools }, random) => tools.splice(random.below(tools.length), 1),
  ({ tools }, random) => Object.assign(random.pick(tools), { description: "Changed." }),
  ({ messages }) => Object.assign(messages[0], { content: `${messages[0].content} Changed.` }),
];

const ids = (random: Random) => ({ id: `msg_01${token(random, 22)}`, request_id: `req_01${token(random, 22)}` });

function titleCall(random: Random, labels: object, time: number) {
  const content = [{ type: "text", text: token(random, 20) }];
  const outline = outlineOf(
    { system: "Write a title.", messages: [{ role: "user", content: token(random, 30) }] },
    content,
  );
  const call = { model: "claude-haiku-5-5", thinking: undefined, input_transformations: [], stop_reason: "end_turn" };
  return { ...labels, ...ids(random), ...call, time, content, outline };
}

function* conversation(random: Random, start: number, end: number) {
  const labels = {
    account: drawAccount(random.next()),
    model: random.pick(MODELS),
    service: `service-${random.below(SERVICES)}`,
    release: `1.${Math.floor(start / (2 * DAY_MS)) % 1000}.0`,
    environment: random.chance(0.85) ? "production" : "staging",
    route: "api.anthropic.com",
    conversation: random.chance(0.7) ? `c-${token(random, 10)}` : undefined,
    user: `u-${random.below(20_000)}`,
    reporting_beta: "sent",
  };
  const refuses = random.chance(0.2);
  const thinking = { type: "adaptive", block_binding: { prefix_mismatch_behavior: refuses ? "error" : "drop_block" } };
  const turns = 2 + random.below(27);
  const breaksAt = random.chance(BREAKING_SHARE) ? 1 + random.below(turns - 1) : turns;
  const request: any = {
    system: ["Be brief.", "Be kind."].map((text) => ({ type: "text", text })),
    tools: TOOLS.map((name) => ({ name })),
    messages: [{ role: "user", content: token(random, 12) }],
  };
  const paths: string[] = [];
  const step = Math.min(8000, (end - 1 - start) / (turns + 1));

  for (let turn = 0; turn < turns; turn++) {
    const call = {
      ...labels,
      ...ids(random),
      thinking,
      time: start + Math.floor(turn * step),
      expect_break: turn === breaksAt,
    };
    if (turn === breaksAt) random.pick(EDITS)(request, random);
    if (turn === breaksAt && refuses) {
      yield {
        ...call,
        status: 400,
        error: { kind: "prefix_binding" },
        outline: outlineOf(structuredClone(request), undefined),
      };
      return;
    }
    const thoughts = Array.from({ length: random.chance(0.1) ? 2 : 1 }, () => ({
      type: "thinking",
      thinking: "",
      signature: token(random, 24),
    }));
    const use = { type: "tool_use", id: `toolu_${token(random, 12)}`, name: random.pick(TOOLS), input: { turn } };
    const isLast = turn % 4 === 3;
    const content = [...thoughts, isLast ? { type: "text", text: token(random, 40) } : use];
    yield {
      ...call,
      input_transformations:
        turn < breaksAt
          ? []
          : paths.map((path) => ({ type: "thinking_dropped", path, reason: "prefix_binding_mismatch" })),
      content: content.map(({ type, name, text = "" }: any) => ({ type, name, chars: name ? undefined : text.length })),
      stop_reason: isLast ? "end_turn" : "tool_use",
      usage: {
        input_tokens: random.below(50),
        output_tokens: random.below(900),
        cache_read_input_tokens: turn === breaksAt ? 0 : 3000 * turn,
        cache_creation_input_tokens: turn === breaksAt ? 3000 * turn : random.below(3000),
      },
      duration_ms: 500 + random.below(9000),
      outline: outlineOf(turn < breaksAt ? request : structuredClone(request), content),
    };
    if (turn < breaksAt) paths.push(...thoughts.map((_, at) => `messages.${request.messages.length}.content.${at}`));
    const next = isLast
      ? { type: "text", text: token(random, 12) }
      : { type: "tool_result", tool_use_id: use.id, content: `${turn}` };
    request.messages.push({ role: "assistant", content }, { role: "user", content: [next] });
    if (turn === 0 && random.chance(0.4)) yield titleCall(random, labels, call.time + 1);
  }
}

/** Seeded calls that all have an outline: many causes, stuck conversations, title calls, and three in ten unlabelled. */
export function* messyTraffic({ seed, calls, from, to }: Pick<TrafficShape, "seed" | "calls" | "from" | "to">) {
  const random = seeded(seed);
  for (let made = 0; ; ) {
    for (const event of conversation(random, from + Math.floor(((to - from) * made) / calls), to)) {
      yield event;
      if (++made === calls) return;
    }
  }
}
