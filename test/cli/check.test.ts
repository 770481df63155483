import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import { expect, test } from "vitest";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { EXAMPLES } from "@/domain/fixes/sdk-fixes";
import { createMonitor } from "@/sdk/index";
import { Chat } from "../diagnosis/support";
import { params, startSimulator } from "../sdk/support";
import { BIN } from "../support/server";
import { tempFolder } from "../support/temp-folder";

const linesOf = (chat: Chat) => chat.sim.capture().map((record) => JSON.stringify(record));

/** Writes the files into a new folder, and runs the real command there. */
function check(files: Record<string, string>, args: string[], input?: string) {
  const cwd = tempFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(cwd, name), content);
  return spawnSync(process.execPath, [BIN, "check", ...args], { cwd, input, encoding: "utf8" });
}

function broken() {
  const chat = new Chat().turns(2);
  chat.request.system[1].text = "Today is Tuesday.";
  return linesOf(chat.turns(2));
}

test("a break is told with its place and its fix", () => {
  const { status, stdout } = check({ "run.jsonl": broken().join("\n") }, ["run.jsonl"]);
  expect(status).toBe(1);
  expect(stdout).toContain("run.jsonl:3, call 2: at system.1, 2 stale blocks, made at call 1, API: dropped");
  expect(stdout).toContain(CAUSE_DESCRIPTIONS.system_rerendered.fix);
  expect(stdout).toContain("\n1 break in 4 calls.\nChecked 3 replayed thinking blocks.\n");
});

test("the fix's code is TypeScript, or what is asked for", () => {
  const printed = (...flags: string[]) =>
    check({}, ["-", ...flags], broken().join("\n")).stdout.replaceAll(/^ {4}/gm, "");
  expect(printed()).toContain(EXAMPLES.system_rerendered.typescript);
  expect(printed("--language", "python")).toContain(EXAMPLES.system_rerendered.python);
  expect(printed("--framework", "mastra")).toContain("useStateSignals: true");
});

test("calls are counted across files, however those were saved", () => {
  const lines = broken();
  const files = { "a.jsonl": `\ufeff${lines.slice(0, 2).join("\r\n\r\n")}\r\n` };
  const { status, stdout } = check(files, ["--json", "a.jsonl", "-"], lines.slice(2).join("\n"));
  expect(status).toBe(1);
  const { metrics, findings } = JSON.parse(stdout);
  expect(metrics).toMatchObject({
    calls: 4,
    prefix_dropped_calls: 2,
    dropped_blocks: 4,
    breaks: 1,
    newly_stale_blocks: 2,
  });
  expect(findings).toEqual([
    {
      call: 2,
      cause: "system_rerendered",
      path: "system.1",
      stale_blocks: 2,
      outcome: "dropped",
      file: "standard input",
      line: 1,
    },
  ]);
});

test("thinking that was left out fails only under --strict", () => {
  const files = { "run.jsonl": linesOf(new Chat().say().stripThinking().say().say()).join("\n") };
  const { status, stdout } = check(files, ["run.jsonl", "--json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { call: 1, cause: "thinking_stripped", path: "messages.1.content.0", stale_blocks: 0, stripped_blocks: 1 },
  ]);
  expect(check(files, ["run.jsonl", "--strict"]).status).toBe(1);
});

test("a line that cannot be read is named, and the rest is still checked", () => {
  const { status, stdout, stderr } = check({ "run.jsonl": broken().toSpliced(1, 0, "not JSON").join("\n") }, [
    "run.jsonl",
  ]);
  expect(status).toBe(2);
  expect(stderr).toContain("bindwatch: run.jsonl:2: ");
  expect(stdout).toContain("1 break in 4 calls.\nChecked 3 replayed thinking blocks.\n1 record could not be read.");
});

test.each([
  [["missing.jsonl"], "cannot read missing.jsonl"],
  [["empty.jsonl"], "no calls in empty.jsonl"],
  [[], "missing required argument"],
])("check %j is refused", (args, message) => {
  expect(check({ "empty.jsonl": "" }, args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("the SDK's own capture of a clean, streamed conversation passes", async () => {
  const { api } = await startSimulator();
  const captureFile = path.join(tempFolder(), "capture.jsonl");
  const monitor = createMonitor({ captureFile, log: () => {} });
  const client = new Anthropic({ baseURL: api.url, apiKey: "made-up", middleware: [monitor.middleware] });
  const messages: any[] = [];
  for (const content of ["One", "Two", "Three"]) {
    messages.push({ role: "user", content });
    messages.push({
      role: "assistant",
      content: (await client.messages.stream(params({ messages })).finalMessage()).content,
    });
  }
  await monitor.flush();
  expect(check({}, ["--strict", "--expect-thinking", captureFile])).toMatchObject({
    status: 0,
    stdout: "0 breaks in 3 calls.\nChecked 2 replayed thinking blocks.\n",
  });
});

test("a mock without thinking checks nothing, says so, and fails under --expect-thinking", () => {
  const response = { id: "msg_1", type: "message", content: [{ type: "text", text: "Hello" }] };
  const line = JSON.stringify({ request: { model: "m", messages: [{ role: "user", content: "Hi" }] }, response });
  const files = { "run.jsonl": `${line}\n${line}` };
  const stdout = expect.stringContaining("0 breaks in 2 calls.\nNo replayed thinking block was checked.");
  expect(check(files, ["run.jsonl"])).toMatchObject({ status: 3, stdout });
  const expecting = check(files, ["run.jsonl", "--expect-thinking", "--json"]);
  expect(expecting).toMatchObject({ status: 2, stderr: expect.stringContaining("--expect-thinking") });
  expect(JSON.parse(expecting.stdout).checked_blocks).toBe(0);
});

test.each<[string[], number]>([
  [["system_rerendered"], 0],
  [["tail_kept, system_rerendered:system.1"], 0],
  [["system_rerendered:system", "tail_kept"], 0],
  [["system_rerendered:system.0"], 1],
  [["system_rerendered:sys"], 1],
  [["tail_kept"], 1],
])("--allow %j gives exit code %i, and the finding is still printed", (lists, status) => {
  const result = check({ "run.jsonl": broken().join("\n") }, [
    "run.jsonl",
    ...lists.flatMap((one) => ["--allow", one]),
  ]);
  expect(result).toMatchObject({ status, stdout: expect.stringContaining("call 2: at system.1") });
  expect(result.stdout.includes("known (--allow)")).toBe(status === 0);
  expect(result.stdout.includes("matched nothing")).toBe(lists.join() !== "system_rerendered");
});

test("--allow refuses a word that is no cause", () => {
  expect(check({}, ["-", "--allow", "system"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"system" is no cause'),
  });
});

test("an edit that the model accepted says that nothing was lost yet", () => {
  const accepted = broken().map((line) => {
    const record = JSON.parse(line);
    return JSON.stringify({ ...record, response: { ...record.response, input_transformations: [] } });
  });
  expect(check({ "run.jsonl": accepted.join("\n") }, ["run.jsonl"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("nothing was lost yet"),
  });
});

test("many findings are cut to a few, unless --all is given", () => {
  const files = { "run.jsonl": Array.from({ length: 6 }, broken).flat().join("\n") };
  const listed = (...args: string[]) => check(files, ["run.jsonl", ...args]).stdout.match(/at system\.1/g)?.length;
  expect([listed(), listed("--all")]).toEqual([3, 6]);
});
