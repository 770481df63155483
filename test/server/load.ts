import { setTimeout } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { createMonitor } from "@/sdk/index";
import { Simulator } from "@/simulator";
import { ADMIN_KEY } from "../support/server";

export interface SentCall {
  id: string;
  /** The simulator's verdict: this call replayed a stale block. */
  isBreak: boolean;
}

export const ACCOUNTS = Array.from({ length: 7 }, (_, index) => `account-${index}`);

/**
 * Numbered two-call conversations through the real client and hook, until `finish`. In every third, the system prompt
 * changes between the calls.
 */
export function startLoad(url: string, pauseMs = 10) {
  const simulator = new Simulator();
  const monitor = createMonitor({ url, key: ADMIN_KEY, service: "load", flushTimeoutMs: 90_000, log: () => {} });
  const client = new Anthropic({ apiKey: "simulated", fetch: simulator.fetch, middleware: [monitor.middleware] });
  const calls: SentCall[] = [];
  let acknowledged = 0;
  let running = true;

  async function call(account: string, system: string, messages: Anthropic.MessageParam[]) {
    const request = { model: "claude-opus-5-5", max_tokens: 4096, thinking: { type: "adaptive" as const } };
    const reply = await monitor.withLabels({ account }, () => client.messages.create({ ...request, system, messages }));
    calls.push({ id: reply.id, isBreak: simulator.last.verdict.stale.length > 0 });
    return reply.content;
  }

  async function converse() {
    for (let number = 0; running; number++) {
      const account = ACCOUNTS[number % ACCOUNTS.length] as string;
      const question = { role: "user" as const, content: `Question ${number}` };
      const answer = { role: "assistant" as const, content: await call(account, "Be brief.", [question]) };
      const system = number % 3 === 0 ? "Be thorough." : "Be brief.";
      await call(account, system, [question, answer, { role: "user", content: "Go on." }]);
      await setTimeout(pauseMs);
    }
  }

  // The hook would gather events for a second. Flushing keeps a batch in flight, for a fault to hit.
  async function deliver() {
    while (running) [{ sent: acknowledged }] = await Promise.all([monitor.flush(), setTimeout(1)]);
  }

  const done = Promise.all([converse(), deliver()]);
  return {
    /** Resolves once the server has acknowledged some more calls. */
    async progress() {
      const goal = acknowledged + 20;
      while (acknowledged < goal) await setTimeout(5);
    },
    /** Gives every call that was made, all of which the server has acknowledged. */
    async finish() {
      running = false;
      await done;
      const { sent, dropped } = await monitor.flush();
      if (sent !== calls.length || dropped > 0) throw new Error(`Of ${calls.length}, ${sent} sent, ${dropped} dropped`);
      return calls;
    },
  };
}

export async function sendSome(url: string) {
  const load = startLoad(url);
  await load.progress();
  return load.finish();
}
