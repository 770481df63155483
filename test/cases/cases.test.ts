// Each file has the shape of a public bug report, or of a rule in Anthropic's docs, with made-up content and responses.
// The values in expected.json are model-labelled. Its `findings` are the whole list; only the fields shown are fixed.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCheck } from "@/cli/check/run";

const cwd = import.meta.dirname;
const expected: Record<string, any> = JSON.parse(readFileSync(path.join(cwd, "expected.json"), "utf8"));

async function check(file: string, json = false) {
  const log = vi.spyOn(console, "log").mockReturnValue();
  const error = vi.spyOn(console, "error").mockReturnValue();
  onTestFinished(() => void vi.restoreAllMocks());
  const status = await runCheck([path.join(cwd, file)], { json });
  const [stdout, stderr] = [log, error].map(({ mock }) => mock.calls.splice(0).join("\n"));
  return { status, stdout, stderr };
}

test("every case has its expected result", () => {
  expect(readdirSync(cwd).filter((name) => name.endsWith(".jsonl"))).toEqual(Object.keys(expected).sort());
});

test.each(Object.entries(expected))("%s", async (file, { exit, must_mention: words, ...printed }) => {
  const { status, stdout } = await check(file, true);
  expect(JSON.parse(stdout || "{}")).toMatchObject(printed);
  if (exit !== undefined) expect(status).toBe(exit);
  if (!words) return;
  const text = await check(file);
  expect(`${text.stdout} ${text.stderr}`.toLowerCase()).toContain(words);
});

test.each([
  ["downgrade-drops-thinking.jsonl", "4 blocks dropped on 2 calls after a change of model"],
  ["transcript-other-organisation.jsonl", "1 block dropped on 1 call for another reason"],
  ["transcript-with-400s.jsonl", "1 attempt refused with an error of the kind thinking_modified"],
  ["beta-stripped.jsonl", "its beta did not reach the API"],
  ["agent-sdk-stream.jsonl", "swallowed text in 1 of 1 tool-call response"],
  ["agent-sdk-stream.jsonl", "Swallowed text is a note between tool calls"],
  ["lone-updates.jsonl", "2 responses with a lone thinking block"],
  ["empty-answers.jsonl", "3 responses with only thinking"],
  ["one-signature-damaged.jsonl", "API: refused"],
  ["gateway-strips-thinking.jsonl", "Something on the way may remove thinking"],
])("%s is told in words", async (file, words) => {
  expect((await check(file)).stdout).toContain(words);
});

test("the hint about thinking removed on the way is in the JSON too, with its figures", async () => {
  const { removal_hints: hints } = JSON.parse((await check("gateway-strips-thinking.jsonl", true)).stdout);
  expect(hints.map(({ call }) => call)).toEqual([1, 2, 3]);
  for (const hint of hints) expect(hint.input_growth).toBeLessThan(hint.thinking_tokens / 2);
});
