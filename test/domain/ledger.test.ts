import { expect, test } from "vitest";
import { type Costs, costsOf, costsOn } from "@/domain/cost/ledger";
import { seeded } from "../support/random";

const STALE = { cause: "system_changed", outcome: "dropped", staleBlocks: 1, strippedBlocks: 0 };

function answer(turn: number, fields: object = {}): any {
  return {
    ...{ id: `c${turn}`, time: 1000 * turn, source: { model: "claude-fable-5-2" }, link: { history: 1 }, status: 200 },
    ...{ output_tokens: 10, thinking_tokens: 100 + turn, cache_creation_input_tokens: 1000 + 50 * turn },
    ...{ content: [{ type: "thinking" }], ...fields },
  };
}

/** Takes the calls a few at a time, as the server does, and notes where it had to read them all. */
function takeLive(calls: any[], size = () => 1) {
  const charges = new Map<string, unknown>();
  const readWhole: number[] = [];
  let ledgers: Costs["ledgers"] = [];
  for (let at = 0; at < calls.length; ) {
    const end = at + size();
    const added = ledgers && costsOn(JSON.parse(JSON.stringify(ledgers)), calls.slice(at, end));
    if (!added) readWhole.push(at);
    const costs = added ?? costsOf(calls.slice(0, end));
    for (const each of costs.charged) charges.set(each.id, each.charges);
    [ledgers, at] = [costs.ledgers, end];
  }
  expect(charges).toEqual(new Map(costsOf(calls).charged.map((each) => [each.id, each.charges])));
  return readWhole;
}

const turns = (count: number, make: (turn: number) => any) => Array.from({ length: count }, (_, at) => make(at)).flat();

test("a conversation that breaks on every turn is read whole only at its first break", () => {
  const calls = turns(100, (turn) => answer(turn, turn ? { finding: { ...STALE, originCallId: `c${turn - 1}` } } : {}));
  expect(takeLive(calls)).toEqual([1]);
  expect(costsOf(calls).charged.at(-1)).toMatchObject({ charges: [{ rewritten_5m: 5900, thinking: 198 }] });
});

test("so is one whose every turn is refused and retried", () => {
  const refusal = (turn: number) => ({
    ...answer(turn, { id: `r${turn}`, status: 400, output_tokens: undefined }),
    finding: { ...STALE, outcome: "rejected", originCallId: `c${turn - 1}` },
  });
  const calls = turns(50, (turn) => (turn ? [refusal(turn), answer(turn)] : answer(turn)));
  expect(takeLive(calls)).toEqual([1]);
  expect(costsOf(calls).charged[0]).toMatchObject({ id: "r1", charges: [{ rewritten_5m: 1000, thinking: 100 }] });
});

test("calls cost the same a few at a time as all at once", () => {
  for (let seed = 1; seed <= 60; seed++) {
    const random = seeded(seed);
    const { below } = random;
    const histories = [1, 2, 70][seed % 3];
    const calls = turns(40 + 2 * histories, (turn) => {
      const blocks = 1 + below(random.chance(0.8) ? 2 : 20);
      const finding = {
        ...(random.chance(0.3)
          ? { ...STALE, cause: "thinking_stripped", staleBlocks: 0, strippedBlocks: blocks }
          : STALE),
        ...(random.chance(0.3) && { staleBlocks: blocks }),
        originCallId: random.chance(0.9) ? `c${turn - 1 - below(random.chance(0.8) ? 3 : 30)}` : null,
      };
      return answer(turn, {
        link: { history: below(histories) },
        content: Array(below(3)).fill({ type: "thinking" }),
        ...(random.chance(seed % 2 ? 0.2 : 0.8) && { status: 400, output_tokens: undefined }),
        ...(random.chance(0.1) && { thinking_tokens: undefined }),
        ...(random.chance(seed % 5 ? 0.7 : 0.1) && { finding }),
      });
    });
    takeLive(calls, () => 1 + below(3));
  }
});
