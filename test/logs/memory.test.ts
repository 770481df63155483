import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { BIN, buildProduct, cleanEnv } from "../support/server";
import { folderWith, jsonLines, simulatedCapture } from "./support";

const MIB = 1024 * 1024;
const [good] = simulatedCapture();
const saying = (content: unknown) => JSON.stringify({ ...good, request: { messages: [{ role: "user", content }] } });

beforeAll(() => buildProduct("cli"));

/** Runs a command under a 256 MiB heap, on this line and then a good one. */
function run(command: string[], pieces: string[]) {
  const file = path.join(folderWith({}), "a.jsonl");
  for (const piece of [...pieces, "\n", jsonLines([good])]) appendFileSync(file, piece);
  const args = ["--max-old-space-size=256", BIN, ...command, file];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env: cleanEnv(), encoding: "utf8" });
  return { status, output: stdout + stderr };
}

describe.each([
  [["check"], 2, 3, "in 1 call"],
  [["import", "--dry-run"], 1, 0, good.response.id],
])("%j", (command, refusedStatus, fineStatus, readOn) => {
  test("refuses a line of 200 MB, and reads on", () => {
    const { status, output } = run(command, ['{"a":"', ...Array(200).fill("x".repeat(MIB)), '"}']);
    expect(status).toBe(refusedStatus);
    expect(output).toContain("a.jsonl:1: longer than 8 MiB");
    expect(output).toContain(readOn);
  });

  test("refuses a record of millions of objects", () => {
    const { status, output } = run(command, [`{"a":[${"{},".repeat(5_000_000)}{}]}`]);
    expect([status, output]).toEqual([refusedStatus, expect.stringContaining("longer than 8 MiB")]);
  });

  test.each([0, 2])("reads a list of three times the limit, indented by %i", (indent) => {
    const record = JSON.parse(saying("x".repeat(MIB)));
    const { status, output } = run(command, [JSON.stringify(Array(24).fill(record), null, indent)]);
    expect([status, output]).toEqual([fineStatus, expect.stringMatching(/in 25 calls|Read 25 records/)]);
  });

  test("reads lines just within the limits", () => {
    const wide = saying(`😀${"x".repeat(8 * MIB - 5_000)}`);
    const many = saying(Array(250_000).fill({ type: "text", text: "x" }));
    expect(run(command, [wide, "\n", wide, "\n", many]).status).toBe(fineStatus);
  });
});

test("check finds the one edit among 12,000 calls in a heap that cannot hold them", () => {
  const conversation = (chat: number) => {
    const messages: object[] = [];
    return Array.from({ length: 6 }, (_, turn) => {
      const name = `${chat}-${turn}`;
      const content = [
        { type: "thinking", thinking: "", signature: name },
        { type: "text", text: name },
      ];
      messages.push({ role: "user", content: name });
      const request = { model: "claude-opus-5-6", system: name === "7-5" ? "Edited" : "Help", messages: [...messages] };
      messages.push({ role: "assistant", content });
      return { request, response: { id: name, content } };
    });
  };
  const calls = Array.from({ length: 2_000 }, (_, chat) => conversation(chat)).flat();
  const args = ["--max-old-space-size=64", BIN, "check", folderWith({ "a.jsonl": jsonLines(calls) })];
  const { stdout } = spawnSync(process.execPath, args, { env: cleanEnv(), encoding: "utf8" });
  expect(stdout).toContain("1 break in 12,000 calls.\nChecked 10,000 replayed thinking blocks.");
});
