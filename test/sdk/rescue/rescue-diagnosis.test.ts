/** Rescue hides no fault and adds none: the diagnosis names what it would have named without it. */

import { describe, expect, test } from "vitest";
import { createMonitor } from "@/sdk/index";
import { blocksOf, isThinking, Simulator } from "@/simulator";
import { findingsOf } from "../../diagnosis/support";
import { MESSAGES_URL, params } from "../support";

const TURNS = 7;
const FAULT_AT = 3;

function changingBlock(at: number, change: object) {
  return ({ messages }) => Object.assign(blocksOf(messages[at].content).find(isThinking) ?? {}, change);
}

/** Each changes the request on its way out, from the fault's turn on. */
const FAULTS: [cause: string, fault: (request: any) => unknown][] = [
  ["system_rerendered", (request) => Object.assign(request, { system: "New" })],
  ["system_rerendered", (request) => Object.assign(request, { system: `Turn ${request.messages.length}` })],
  ["rolling_truncation", ({ messages }) => messages.splice(0, messages.length - 5)],
  ["text_rewritten", ({ messages }) => Object.assign(messages[2], { content: "Rewritten" })],
  ["predecessor_missing", ({ messages }) => messages[3].content.shift()],
  ["signature_changed", changingBlock(3, { signature: "damaged" })],
  ["signature_changed", changingBlock(3, { signature: undefined })],
];

async function talk(fault: (request: any) => unknown, options: object, countsFirst = false) {
  const [sim, events, messages]: [Simulator, any[], object[]] = [new Simulator(), [], []];
  let clock = Date.now();
  const monitor = createMonitor({
    url: "",
    debug: true,
    fetch: sim.fetch,
    now: () => (clock += 10),
    log: (line) => line.includes("{") && events.push(...JSON.parse(line.slice(line.indexOf("{"))).events),
    ...options,
  });
  for (let turn = 0; turn < TURNS; turn++) {
    messages.push({ role: "user", content: `Question ${turn}` });
    const request = structuredClone(params({ model: "claude-fable-5-2", system: "Old", messages }));
    if (turn >= FAULT_AT) fault(request);
    const post = (url: string) => monitor.fetch(url, { method: "POST", body: JSON.stringify(request) });
    if (countsFirst && !(await post(`${MESSAGES_URL}/count_tokens`)).ok) break;
    const { content } = await (await post(MESSAGES_URL)).json();
    if (!content) break;
    messages.push({ role: "assistant", content });
  }
  await monitor.flush();
  events.sort((a, b) => a.time.localeCompare(b.time));
  return { answers: Math.floor(messages.length / 2), findings: await findingsOf(events) };
}

describe.each([
  ["drop_block where it can", {}, false],
  ["stripping alone", { reportingBeta: false }, false],
  ["a count before each call", {}, true],
])("with %s", (_, options, countsFirst) => {
  test.each(FAULTS)("%s is the only cause (%#)", async (cause, fault) => {
    const stuck = await talk(fault, { ...options, rescue: false }, countsFirst);
    expect(stuck).toMatchObject({ answers: FAULT_AT, findings: [{ call: FAULT_AT, cause }] });

    const rescued = await talk(fault, { ...options, rescue: true }, countsFirst);
    expect(rescued.answers).toBe(TURNS);
    expect(rescued.findings[0]).toEqual(stuck.findings[0]);
    expect(new Set(rescued.findings.map((finding) => finding.cause))).toEqual(new Set([cause]));
  });
});
