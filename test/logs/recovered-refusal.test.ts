import { expect, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { jsonReport } from "@/cli/check/json-report";
import { Recorder } from "./claude-code-support";
import { folderWith, jsonLines } from "./support";

const NOTE = { type: "attachment", attachment: { type: "thinking_stripped", scope: "all" } };
const check = async (lines: unknown[]): Promise<any> =>
  jsonReport(await checkFiles([folderWith({ "session.jsonl": jsonLines(lines) })]));

const afterLastRequest = (lines: any[]) => lines.findLastIndex(({ type }) => type === "api-request") + 1;

/** Two answers and an edit. The retry without thinking is answered. */
function session(isRefusedFirst: boolean) {
  const recorder = new Recorder("claude-opus-5-6").say().send({ blocks: ["thinking", "text"] });
  recorder
    .say("More")
    .send({ blocks: ["thinking", "text"] })
    .say("Again");
  recorder.messages[0] = { role: "user", content: "Edited" };
  // Claude Code writes no line for this 400.
  if (isRefusedFirst) recorder.send().lines.pop();
  for (const at of [1, 3])
    recorder.messages[at] = { role: "assistant", content: recorder.messages[at].content.slice(1) };
  const retryAt = recorder.lines.length;
  return { lines: recorder.send({ blocks: ["text"] }).lines, retryAt };
}

test.each(["before", "after"])(
  "a 400 that Claude Code recovered from counts, with its note %s the retry",
  async (where) => {
    const { lines, retryAt } = session(true);
    const { metrics, findings } = await check(
      lines.toSpliced(where === "before" ? retryAt : afterLastRequest(lines), 0, NOTE),
    );
    expect(metrics).toMatchObject({ calls: 3, thinking_error_calls: 1 });
    expect(findings[0]).toMatchObject({ call: 2, cause: "first_message_rewritten", outcome: "refused" });
  },
);

test("thinking that it removed without a refusal counts as none", async () => {
  const { lines } = session(false);
  const { metrics } = await check(lines.toSpliced(afterLastRequest(lines), 0, NOTE));
  expect(metrics).toMatchObject({ calls: 3, failed_calls: 0 });
});
