import { expect, test } from "vitest";
import { parseEvent } from "@/ingest/parse-event";
import { Simulator } from "@/simulator";
import { MESSAGES_URL, postInit, startMonitor } from "../support";

async function callThrough(header: string) {
  const sim = new Simulator();
  const rig = await startMonitor({
    async fetch(url, init) {
      const { body, headers } = await sim.fetch(url, init);
      return new Response(body, { headers: [...headers, [header, "1"]] });
    },
  });
  await (await rig.monitor.fetch(MESSAGES_URL, postInit())).text();
  return rig;
}

test("a call that LiteLLM says was reported behind it is left out, and the log says so", async () => {
  const { events, logged } = await callThrough("llm_provider-x-bindwatch-reported");
  expect([await events(), logged]).toEqual([[], [expect.stringContaining("behind the gateway")]]);
});

test.each([
  ["x-bindwatch-reported", true],
  ["x-litellm-call-id", true],
  ["x-other", undefined],
])("with the header %s, the server knows the call by its id alone: %s", async (header, imported) => {
  const [event] = await (await callThrough(header)).events();
  expect(parseEvent(event)).toMatchObject({ imported });
});
