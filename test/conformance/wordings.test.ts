import { expect, test } from "vitest";
import { readExchange } from "@/sdk/read/exchange";
import wordings from "./wordings/errors.json";

const CASES = Object.entries(wordings).flatMap(([kind, messages]) => messages.map((message) => [message, kind]));

const errorOf = (status: number, message: string) =>
  readExchange({ status, response: { error: { message } } }, { time: "", makeId: () => "id" }).error;

test.each(CASES)("the 400 %j is of the kind %s, also inside a gateway's error", (message, kind) => {
  expect(errorOf(400, message)?.kind).toBe(kind);
  expect(errorOf(400, `BadRequestError: ${JSON.stringify({ error: { message } })}`)?.kind).toBe(kind);
});

test("a new wording names its block, and counts only in a 400", () => {
  const message = "messages.1.content.0.thinking: each thinking block must contain thinking";
  expect(errorOf(400, message)).toEqual({ kind: "thinking_other", hint_path: "messages.1.content.0" });
  expect(errorOf(529, message)).toEqual({ kind: "other" });
});
