/** Delivery on a fake clock, with the network replaced by a function. */

import { hash } from "node:crypto";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Losses } from "@/sdk/delivery/losses";
import { Outbox } from "@/sdk/delivery/outbox";
import { post } from "@/sdk/delivery/post";
import { Queue } from "@/sdk/delivery/queue";
import { Log } from "@/sdk/log";
import { readExchange } from "@/sdk/read/exchange";
import { Simulator } from "@/simulator";
import { params } from "./support";

vi.useFakeTimers();
// The SDK's own timers ignore a fake clock.
vi.mock("@/sdk/wait", async (original) => ({
  ...(await original<object>()),
  inBackground: (ms: number, task: () => void) => setTimeout(task, ms),
}));
vi.mock("@/sdk/delivery/post", async (original) => ({ ...(await original<object>()), post: vi.fn() }));

let counter = 0;
/** Text that does not compress, the same on every run. */
const noise = (size: number) => hash("sha256", String(counter++), "base64url").slice(0, size);

/** The event of a conversation's 60th turn. In a broken one, it lists every stale block. */
function sixtiethTurn(broken: boolean) {
  const sim = new Simulator({ seed: 1 });
  const request = params({ system: "A", tools: [{ name: "read", input_schema: { type: "object" } }] });
  for (let turn = 0; turn < 60; turn++) {
    if (broken && turn === 59) request.system = "B";
    sim.script({ blocks: ["thinking", "text", "tool_use"] });
    const content = sim.send(request).message?.content ?? [];
    const result = { type: "tool_result", tool_use_id: content.at(-1)?.id, content: `Result ${turn}` };
    request.messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  }
  const labels = { service: "support-agent", release: "1.4.0", environment: "production" };
  return readExchange(sim.last, { time: "", makeId: () => "", labels });
}

test.each([false, true])("three minutes down at 100 calls a second lose no count (broken: %s)", async (broken) => {
  const [template, logged] = [sixtiethTurn(broken), [] as string[]];
  expect(template.input_transformations).toHaveLength(broken ? 59 : 0);
  const upAt = performance.now() + 180_000;
  const received: { id: string; outlined: boolean; at: number }[] = [];
  vi.mocked(post).mockImplementation(async (_, batch) => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const at = performance.now();
    if (at < upAt) return { status: 0, summary: "ECONNREFUSED" };
    for (const { id, outline } of JSON.parse(batch).events) received.push({ id, outlined: Boolean(outline), at });
    return { status: 200, summary: "status 200", rejected: [] };
  });
  const server = { eventsUrl: new URL("http://127.0.0.1/api/v1/events"), key: "test-key" };
  const outbox = new Outbox(server, new Losses({}), new Log((line) => logged.push(line)), {});

  const ids: string[] = [];
  for (let tenth = 0; tenth < 2_400; tenth++) {
    for (let call = 0; call < 10; call++) {
      const [id, request_id, user, trace_id, conversation] = [28, 28, 12, 32, 36].map((size) => noise(size));
      ids.push(id as string);
      outbox.add({ ...template, id, request_id, user, trace_id, conversation, time: new Date().toISOString() } as any);
    }
    await vi.advanceTimersByTimeAsync(100);
  }
  await vi.advanceTimersByTimeAsync(2_000);

  expect(received).toHaveLength(24_000);
  expect(received.map(({ id }) => id)).toEqual(ids);
  expect(await outbox.flush()).toEqual({ sent: 24_000, dropped: received.filter(({ outlined }) => !outlined).length });
  expect((received[0]?.at ?? Number.NaN) - upAt).toBeLessThan(1_300);
  expect([received[0]?.outlined, received.at(-1)?.outlined]).toEqual([false, true]);
  expect(logged).toEqual([expect.stringContaining("is not taking events"), expect.stringContaining("not diagnosed")]);
});

test("the queue gives back each event that it took, once, in order and with its own outline or none, whatever arrives during a post", () => {
  const steps = fc.array(fc.record({ pushes: fc.nat(20), answer: fc.constantFrom(200, 413, 503, 503) }), {
    size: "+1",
  });
  let outlined = 0;
  const property = fc.property(steps, (steps) => {
    const queue = new Queue(400_000);
    const [taken, given]: [string[], string[]] = [[], []];
    const outlines = new Map<string, string[]>();
    const deliver = (batch: string[]) => {
      for (const { id, outline } of batch.map((json) => JSON.parse(json))) {
        given.push(id);
        if (outline) expect(outline).toEqual(outlines.get(id));
        outlined += Number(Boolean(outline));
      }
      queue.remove(batch.length);
    };
    for (const { pushes, answer } of steps.slice(0, 12)) {
      const batch = queue.nextBatch();
      for (let push = 0; push < pushes; push++) {
        const event = {
          id: noise(8),
          time: "",
          model: `é\n${"m".repeat(20_000)}`,
          outline: [`é${noise(8)}`.repeat(500 * push)],
        };
        outlines.set(event.id, event.outline);
        if (!queue.push(event)) taken.push(event.id);
        expect(queue.fullness).toBeLessThanOrEqual(1);
      }
      if (answer === 200 || (answer === 413 && !queue.shrink(batch))) deliver(batch);
    }
    while (queue.length > 0) deliver(queue.nextBatch());
    expect([given, queue.fullness]).toEqual([taken, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
  expect(outlined).toBeGreaterThan(20);
});
