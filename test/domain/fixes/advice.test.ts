import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { TOOLS } from "@/api/mcp/tools";
import { checkFiles } from "@/cli/check/check-files";
import { textReport } from "@/cli/check/text-report";
import { setCauseStatus } from "@/db/causes/status";
import { diagnoseQueued } from "@/diagnosis/worker";
import { startAgents } from "../../support/agents";
import { freshDatabase } from "../../support/database";
import { startIngest } from "../../support/events";
import { tempFolder } from "../../support/temp-folder";

const { db } = await freshDatabase();
const ingest = await startIngest(db);
afterAll(ingest.close);

const ENFORCED = { model: "claude-fable-5-2", thinking: { type: "adaptive" } };
const keyOf = (service) =>
  ({ environment: "production", service, cause: "system_rerendered", path: "system.1" }) as const;

function ask(name: string, input: object): Promise<any> {
  const read = (operation, query) => operation.handle({ db, query: operation.query.parse(query) });
  return TOOLS[name].run(TOOLS[name].input.parse(input), { read, origin: "" });
}

async function breakChat(service: string, fields: object, options = {}) {
  const agents = startAgents({ url: ingest.url, key: ingest.key, environment: "production", ...options });
  await agents.brokenChat({ service, conversation: service, route: "api.anthropic.com" }, fields);
  await agents.flush();
  await diagnoseQueued(db);
  return agents;
}

test("each answer about a 400 opens with what to do now, until the cause is resolved", async () => {
  await breakChat("stuck", ENFORCED);
  const answers = [
    await ask("get_cause", keyOf("stuck")),
    (await ask("list_causes", { service: "stuck" })).rows[0],
    await ask("get_conversation", { id: "stuck" }),
  ];
  for (const answer of answers)
    expect(Object.entries(answer)[0]).toEqual(["now", expect.stringMatching(/^Turn on rescue/)]);
  expect(answers[0].called_from.name).toBe("@anthropic-ai/sdk");
  expect(answers[0].fix.advice).toContain("system-role message");
  expect((await ask("get_cause", { ...keyOf("stuck"), framework: "litellm" })).fix.python).toContain(
    "litellm.completion",
  );

  await setCauseStatus(db, { key: keyOf("stuck"), status: "resolved" });
  expect(await ask("get_cause", keyOf("stuck"))).not.toHaveProperty("now");
});

test("a fault without 400s has no stop-gap", async () => {
  await breakChat("dropping", {});
  expect(await ask("get_cause", keyOf("dropping"))).not.toHaveProperty("now");
});

test("a thread is offered neither rescue nor a feature that it cannot gain", async () => {
  await breakChat("threaded", { ...ENFORCED, thread: { type: "create" } });
  const { now, fix } = await ask("get_cause", keyOf("threaded"));
  expect(now).toContain("Rescue cannot mend a thread");
  expect(fix.advice).not.toContain("system-role message");
});

test.each([
  [false, "Turn on rescue"],
  [true, "Leave rescue on"],
])("with rescue %s, the cause and check say: %s", async (rescue, words) => {
  const captureFile = path.join(tempFolder(), "run.jsonl");
  await breakChat(`rescue-${rescue}`, ENFORCED, { rescue, captureFile });
  expect((await ask("get_cause", keyOf(`rescue-${rescue}`))).now).toContain(words);
  expect(textReport(await checkFiles([captureFile])).split("\n")[1]).toContain(`What to do now: ${words}`);
});

test("check writes the fix for the framework that a capture names", async () => {
  const { sim } = await breakChat("captured", ENFORCED);
  const file = path.join(tempFolder(), "run.jsonl");
  const named = [{ framework: { name: "litellm" } }, { request_headers: { "User-Agent": "litellm/1.82.6" } }];
  for (const fields of named) {
    writeFileSync(
      file,
      sim
        .capture()
        .map((line) => JSON.stringify({ ...line, ...fields }))
        .join("\n"),
    );
    expect(textReport(await checkFiles([file]))).toContain("litellm.completion(");
  }
});
