import { describe, expect, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { inOrderSent } from "@/cli/check/order";
import { textReport } from "@/cli/check/text-report";
import { folderWith, jsonLines } from "../logs/support";

const check = (lines: unknown[]) => checkFiles([folderWith({ "a.jsonl": jsonLines(lines) })]);

test("the cost of a break is shown in tokens and dollars", async () => {
  const [model, content] = [
    "claude-opus-5-6",
    [
      { type: "thinking", thinking: "", signature: "s" },
      { type: "text", text: "A" },
    ],
  ];
  const question = { role: "user", content: "Q" };
  const usage = { output_tokens: 1_000, output_tokens_details: { thinking_tokens: 900 } };
  const input_transformations = [
    { type: "thinking_dropped", path: "messages.1.content.0", reason: "prefix_binding_mismatch" },
  ];
  const result = await check([
    {
      request: { model, system: "Monday", messages: [question] },
      response: { model, content, usage: { ...usage, cache_creation_input_tokens: 50_000 } },
    },
    {
      request: { model, system: "Tuesday", messages: [question, { role: "assistant", content }, question] },
      response: { model, content: [], input_transformations, usage: { ...usage, cache_creation_input_tokens: 51_000 } },
    },
  ]);
  expect(result.waste.dollars).toBeCloseTo((50_000 * (5 - 0.2) + 900 * 20) / 1e6, 9);
  expect(textReport(result)).toContain(
    "50,000 tokens of prompt cache written again and 900 tokens of thinking paid for and lost, $0.26 at list prices.",
  );
});

test("every failed attempt is told, with its reason", async () => {
  const failed = (status: number, message: string) => ({
    request: { model: "m" },
    status,
    response: { error: { message } },
  });
  const text = textReport(
    await check([failed(529, "Busy"), failed(529, "Busy"), failed(0, ""), failed(400, "thinking: no")]),
  );
  expect(text).toContain("2 attempts failed with the status 529");
  expect(text).toContain("1 attempt got no answer");
  expect(text).toContain("1 attempt refused with an error of the kind thinking_other");
  expect(text).toContain("beside 4 failed attempts");
});

describe("a 400 on a turn that was sent back whole", () => {
  const [model, question] = ["claude-opus-5-6", { role: "user", content: "Hello" }];
  const content = [
    { type: "thinking", thinking: "", signature: "made" },
    { type: "text", text: "Hi" },
  ];
  const refusedWith = (message: string, url?: string) =>
    check([
      { request: { model, messages: [question] }, response: { model, content } },
      {
        url,
        request: { model, messages: [question, { role: "assistant", content }, question] },
        status: 400,
        response: { error: { message } },
      },
    ]);

  test.each([
    ["messages.1.content.0: this `thinking` block is unfit", "refused_unchanged", true],
    ["thinking.budget_tokens: must be less than max_tokens", "unknown", false],
  ])("with the words %j is %s", async (message, cause, offersRescue) => {
    const result = await refusedWith(message);
    expect(result.findings).toMatchObject([{ cause }]);
    expect(textReport(result).includes("Turn on rescue")).toBe(offersRescue);
  });

  test("is told once if it was to count tokens", async () => {
    const result = await refusedWith("The block is bound to a different conversation", "/v1/messages/count_tokens");
    expect(textReport(result).match(/count.tokens/g)).toEqual(["count tokens"]);
  });
});

test.each<[(number | undefined)[], number[]]>([
  [
    [3, 2, 2, 1],
    [3, 2, 1, 0],
  ],
  [
    [1, 2, 2, 3],
    [0, 1, 2, 3],
  ],
  [
    [1, 1, 1],
    [0, 1, 2],
  ],
  [
    [1, 3, undefined, 2],
    [0, 3, 1, 2],
  ],
  [
    [undefined, undefined],
    [0, 1],
  ],
])("records with the times %j are judged in the order %j", (times, order) => {
  const records = times.map((time, number) => ({ time, number, file: "a" }));
  expect(inOrderSent(records).map(({ number }) => number)).toEqual(order);
});
