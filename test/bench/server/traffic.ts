import { DAY_MS } from "@/domain/time";
import { outlineOf } from "@/sdk/outline";
import { seeded } from "../../support/random";

export const MODELS = ["fable-5-1", "fable-5-2", "opus-5-5", "opus-5-6", "sonnet-5-6", "haiku-5-5"].map(
  (name) => `claude-${name}`,
);
const ACCOUNTS = 2000;
export const SERVICES = 10;
/** A conversation breaks half way on average, so this makes 3% of calls mismatch. */
const BREAKING_SHARE = 0.06;
const ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz123456789";

const zipf: number[] = [];
for (let rank = 1; rank <= ACCOUNTS; rank++) zipf.push((zipf.at(-1) ?? 0) + 1 / rank);

/** The account at this quantile of the traffic. */
export function drawAccount(quantile: number) {
  const weight = quantile * (zipf.at(-1) ?? 0);
  return `account-${zipf.findIndex((sum) => sum >= weight) + 1}`;
}

export interface TrafficShape {
  seed: number;
  calls: number;
  from: number;
  to: number;
  turns?: number;
  /** `breaking` outlines only the conversations that break, which gives a large history its causes in good time. */
  outlines?: "all" | "breaking";
  labels?: object;
}

type Random = ReturnType<typeof seeded>;

export function token(random: Random, length: number) {
  return String.fromCharCode(...Array.from({ length }, () => ALPHABET.charCodeAt(random.below(ALPHABET.length))));
}

function* conversation(random: Random, start: number, { turns = 15, outlines, labels, to }: TrafficShape) {
  // Labels are drawn independently, which is the worst case for the rollups.
  const shared = {
    account: drawAccount(random.next()),
    model: random.pick(MODELS),
    service: `service-${random.below(SERVICES)}`,
    release: `1.${Math.floor(start / (2 * DAY_MS)) % 1000}.0`,
    environment: random.chance(0.85) ? "production" : "staging",
    route: "api.anthropic.com",
    conversation: `c-${token(random, 10)}`,
    thinking: { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } },
    reporting_beta: "sent",
    ...labels,
  };
  const breaksAt = random.chance(BREAKING_SHARE) ? 1 + random.below(turns - 1) : turns;
  const stale = Array.from({ length: breaksAt }, (_, turn) => ({
    type: "thinking_dropped",
    path: `messages.${2 * turn + 1}.content.0`,
    reason: "prefix_binding_mismatch",
  }));
  const outlined = outlines === "all" || (outlines === "breaking" && breaksAt < turns);
  const messages: object[] = [{ role: "user", content: shared.conversation }];
  const step = Math.min(8000, (to - 1 - start) / turns);

  for (let turn = 0; turn < turns; turn++) {
    let outline;
    if (outlined) {
      const call = { type: "tool_use", id: `toolu_${token(random, 12)}`, name: "search", input: { turn } };
      const content = [{ type: "thinking", thinking: "", signature: token(random, 24) }, call];
      const tools = [{ name: "search" }, { name: "read" }];
      outline = outlineOf({ system: turn < breaksAt ? "Be brief." : "Be briefer.", tools, messages }, content);
      const result = { type: "tool_result", tool_use_id: call.id, content: `${turn}` };
      messages.push({ role: "assistant", content }, { role: "user", content: [result] });
    }
    const hidden = !outlined && random.chance(0.25) ? [{ type: "thinking", chars: 0 }] : [];
    yield {
      ...shared,
      id: `msg_01${token(random, 22)}`,
      request_id: `req_01${token(random, 22)}`,
      time: new Date(start + Math.floor(turn * step)).toISOString(),
      input_transformations: turn < breaksAt ? [] : stale,
      content: [{ type: "thinking", chars: 0 }, ...hidden, { type: "tool_use", name: "search" }],
      stop_reason: "tool_use",
      usage: {
        input_tokens: random.below(50),
        output_tokens: random.below(900),
        cache_read_input_tokens: 3000 * turn,
        cache_creation_input_tokens: random.below(3000),
      },
      duration_ms: 500 + random.below(9000),
      outline,
      /** Unknown to the server, which ignores it. */
      expect_break: turn === breaksAt || undefined,
    };
  }
}

/** Seeded calls in order of their conversation's start, from 2,000 Zipf accounts. */
export function* traffic(shape: TrafficShape) {
  const random = seeded(shape.seed);
  let made = 0;
  while (made < shape.calls) {
    for (const event of conversation(
      random,
      shape.from + Math.floor(((shape.to - shape.from) * made) / shape.calls),
      shape,
    )) {
      yield event;
      if (++made === shape.calls) return;
    }
  }
}
