import { describe, expect, it } from "vitest";
import { repliesTo } from "@/domain/calls/replies";
import { longestFirst, unreturnedThinkingTokens } from "@/domain/calls/silent-runs";
import { asksUser } from "@/domain/calls/swallowed";
import { type Change, foldDiff, type PartPair } from "@/domain/causes/outline-diff";
import { follow } from "@/domain/conversations/follow";
import { parseEvent } from "@/ingest/parse-event";

const START = Date.UTC(2026, 0, 1);
const THINKING = { type: "thinking", chars: 0 };
const hidden = (name: string) => ({ content: [THINKING, THINKING, { type: "tool_use", name }] });

function call(fields: object, second = 0) {
  return (parseEvent({ id: `msg_${second}`, time: START + second * 1000, model: "claude-fable-5-1", ...fields }) as any)
    .call;
}

const TEXT = { type: "text", chars: 9 };
const TOOL = { type: "tool_use", name: "search" };
const steps = (...calls: any[]) =>
  calls.map(({ history, ...fields }, index) => {
    const record = call(fields, index);
    return { ...record, time: Date.parse(record.time), source: record, number: index + 1, history };
  });
const silentRuns = (calls: any[]) => [...follow(calls).runs.values()].sort(longestFirst);
const spans = (...calls: object[]) => silentRuns(steps(...calls)).map(({ first, last }) => [first.number, last.number]);

describe("silent runs", () => {
  it("name each tool, pass over a failed attempt and a bare tool call, and end at text", () => {
    const calls = [hidden("search"), { status: 529 }, { content: [TOOL] }, { ...hidden("refund"), duration_ms: 500 }];
    expect(silentRuns(steps(...calls, { content: [TEXT] }, hidden("email")))).toMatchObject([
      { calls: 3, hidden_updates: 2, tools: ["search", "refund"], duration_ms: 3500 },
    ]);
  });

  it("need a hidden update, and end at any words", () => {
    const summarised = { thinking: { display: "updates" }, content: [{ type: "thinking", chars: 20 }, TOOL] };
    const withText = { content: [TEXT, ...hidden("a").content] };
    expect(spans({ content: [THINKING, TOOL] }, { content: [TOOL] })).toEqual([]);
    expect(spans(hidden("a"), summarised, hidden("a"), withText, hidden("a"), {}, hidden("a"))).toEqual([]);
  });

  it("end with the turn, but not at an interjection or a helper's answer", () => {
    const [turn, interjection] = ["user", "interjection"].map((trigger) => ({ ...hidden("a"), trigger })) as [
      object,
      object,
    ];
    const helper = { content: [TEXT], trigger: "helper" };
    expect(spans(turn, { content: [] }, hidden("a"), turn, helper, interjection, hidden("a"))).toEqual([
      [4, 7],
      [1, 2],
    ]);
  });
});

it("a message's reply is the next text in its own turn and history", () => {
  const asked = (trigger: string) => ({ ...hidden("a"), trigger });
  const replies = repliesTo(
    steps(
      asked("user"),
      { content: [TEXT], history: 2 },
      asked("interjection"),
      { content: [TEXT] },
      asked("interjection"),
      { trigger: "user", status: 529 },
      { trigger: "user", content: [TEXT] },
      { trigger: "user" },
      asked("user"),
    ),
  );
  const told = [...replies].map(([number, reply]) => [
    number,
    reply.state === "text" ? reply.call.number : reply.state,
  ]);
  expect(Object.fromEntries(told)).toEqual({ 1: 4, 3: 4, 5: "none", 7: 7, 8: "unknown", 9: "none_yet" });
  expect(repliesTo(steps(asked("user"), { content: [TEXT], history: 2 })).get(1)).toEqual({ state: "unknown" });
});

it("knows a question to the user by its tool's name", () => {
  const asking = [
    "AskUserQuestion",
    "ask_followup_question",
    "mcp__desk__ask_human",
    "request-user-input",
    "ExitPlanMode",
    "question",
  ];
  const others = ["Task", "TaskUpdate", "task_user", "ask_database", "search_questions", "find_user"];
  expect([...asking, ...others].filter(asksUser)).toEqual(asking);
});

it("counts thinking tokens as unreturned only in a whole response without a thinking block", () => {
  const usage = { output_tokens_details: { thinking_tokens: 40 } };
  const responses = [{}, { content: [THINKING] }, { content: [{ type: "redacted_thinking" }] }, { cut_off: true }];
  expect(responses.map((fields) => unreturnedThinkingTokens(call({ usage, ...fields })))).toEqual([40, 0, 0, 0]);
});

it("keeps the named edit in view among thousands of differences, and accounts for every row", () => {
  const pairs = Array.from({ length: 5000 }, (_, index): PartPair => {
    const part = { path: `messages.${index}.content.0`, kind: "text" };
    return { section: "messages", change: (index % 2 ? "changed" : "same") as Change, before: part, after: part };
  });
  const { rows, omitted } = foldDiff(pairs, "messages.4001.content.0");
  expect(rows.filter((row) => "named" in row)).toEqual([{ ...pairs[4001], named: true }]);
  expect([rows.length, omitted]).toEqual([60, 4940]);
});
