/** Delivery on a fake clock, with the network replaced by a function. */

import { hash } from "node:crypto";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Losses } from "@/sdk/delivery/losses";
import { Outbox } from "@/sdk/delivery/outbox";
import { post } from "@/sdk/delivery/post";
import { Queue } from "@/sdk/delivery/queue";
import { Log } from "@/sdk/log";
import { KnownOutlines } from "../../support/known-outlines";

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

/** Conversations at turn 200, and the function that gives one's next event. A broken one lists every stale block. */
function agents(count: number, broken: boolean) {
  const answer = () => `a k${noise(11)} t${noise(11)}:120 c${noise(11)}#${noise(11)}`;
  const result = () => `u o${noise(11)}:4096`;
  const tools = Array.from({ length: 12 }, (_, index) => `l${noise(11)}#${noise(11)} tool_${index}`);
  const stale = Array.from({ length: broken ? 200 : 0 }, (_, turn) => ({
    type: "thinking_dropped",
    path: `messages.${2 * turn + 1}.content.0`,
    reason: "prefix_binding_mismatch",
  }));
  const histories = Array.from({ length: count }, () => Array.from({ length: 200 }, () => [result(), answer()]).flat());
  return (agent: number): any => {
    const messages = [...(histories[agent] ?? []), result()];
    const outline = { version: 1, system: ["tsystemsystem:9"], tools, messages, response: answer(), notes: [] };
    histories[agent] = [...messages, outline.response];
    const [id, request_id, trace_id] = [28, 28, 32].map(noise);
    const time = new Date().toISOString();
    return { id, time, model: "m", request_id, trace_id, input_transformations: stale, outline };
  };
}

const digestOf = ({ outline }: any) => hash("sha1", outline?.messages.join() ?? "");

test.each([false, true])(
  "three minutes down lose no outline, at a tenth of the benchmark's size (broken: %s)",
  async (broken) => {
    const [next, logged, known] = [agents(30, broken), [] as string[], new KnownOutlines()];
    const downAt = performance.now() + 5_000;
    const [made, received] = [new Map<string, string>(), new Map<string, string>()];
    vi.mocked(post).mockImplementation(async (_, batch) => {
      await new Promise((resolve) => setTimeout(resolve, 100));
      if (performance.now() > downAt && performance.now() < downAt + 180_000) {
        // It comes back from an older backup.
        known.clear();
        return { status: 0, summary: "ECONNREFUSED" };
      }
      const { stored, resend } = known.take(JSON.parse(batch).events);
      for (const event of stored) received.set(event.id, digestOf(event));
      return { status: 200, summary: "status 200", rejected: [], resend };
    });
    const server = { eventsUrl: new URL("http://127.0.0.1/api/v1/events"), key: "test-key" };
    const outbox = new Outbox(server, new Losses({}), new Log((line) => logged.push(line)), {
      maxQueueBytes: 1.6 * 2 ** 20,
    });

    for (let call = 0; call < 1_900; call++) {
      const event = next(call % 30);
      made.set(event.id, digestOf(event));
      outbox.add(event);
      await vi.advanceTimersByTimeAsync(100);
    }
    await vi.advanceTimersByTimeAsync(300_000);

    expect(await outbox.flush()).toEqual({ sent: 1_900, dropped: 0 });
    expect([...made].filter(([id, digest]) => received.get(id) !== digest)).toEqual([]);
    expect(logged).toEqual([expect.stringContaining("is not taking events")]);
  },
);

test("each event that the queue takes arrives once, with its own outline or counted as shed, whatever the server does", () => {
  const steps = fc.array(
    fc.record({ pushes: fc.nat(90), answer: fc.constantFrom(200, 401, 413, 503, 503, "forgets") }),
    {
      minLength: 12,
      maxLength: 12,
    },
  );
  const seen = { shed: 0, resent: 0, outlined: 0 };
  const property = fc.property(steps, fc.constantFrom(60_000, 300_000), (steps, maxBytes) => {
    const [queue, known, next] = [new Queue(maxBytes), new KnownOutlines(), agents(3, false)];
    const waiting = new Map<string, object>();
    let bare = 0;
    const leave = ({ id, outline }: any) => {
      bare += Number(!outline);
      expect(waiting.delete(id)).toBe(true);
    };
    const deliver = (batch: string[]) => {
      const { stored, resend } = known.take(batch.map((json) => JSON.parse(json)));
      for (const event of stored) {
        if (event.outline) expect(digestOf(event)).toBe(digestOf(waiting.get(event.id)));
        seen.outlined += Number(Boolean(event.outline));
        leave(event);
      }
      seen.resent += queue.answered(batch.length, resend);
    };
    for (const { pushes, answer } of steps) {
      const batch = queue.nextBatch();
      for (let push = 0; push < pushes; push++) {
        const event = { ...next(push % 3), model: `é\n${Array.from({ length: 30 }, () => noise(40))}` };
        if (!queue.push(event)) waiting.set(event.id, event);
        expect(queue.fullness).toBeLessThanOrEqual(1);
      }
      if (answer === "forgets") known.clear();
      if (answer === 200 || answer === "forgets") deliver(batch);
      else if (answer === 401 || (answer === 413 && !queue.shrink(batch))) {
        for (const json of batch) leave(JSON.parse(json));
        queue.answered(batch.length);
      }
    }
    while (queue.length > 0) deliver(queue.nextBatch());
    expect([waiting.size, queue.fullness, queue.takeShedCount(), queue.removed]).toEqual([0, 0, bare, queue.pushed]);
    seen.shed += bare;
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});
