import { expect, test } from "vitest";
import { traceLinkOf, traceLinkSchema } from "@/domain/calls/trace-link";

test.each([
  ["javascript:alert({trace_id})", "begins with http"],
  ["//traces.example/{trace_id}", "begins with http"],
  ["https:///{trace_id}", "begins with http"],
  ["https://{service}.example/{trace_id}", "no placeholder in its host"],
  ["https://traces.example{trace_id}", "no placeholder in its host"],
  ["https://me:secret@traces.example/{trace_id}", "no user name or password"],
  ["https://traces.example/{traceId}", "has {traceId}, which is not one of trace_id"],
  ["https://traces.example/", "needs a placeholder"],
])("%s is refused", (template, reason) => {
  expect(traceLinkSchema.safeParse({ template }).error?.issues[0]?.message).toContain(reason);
});

test("a call's values stay text in the link, and JSON in the template stays as it is", () => {
  const template = 'https://traces.example/explore?left={"query":"{trace_id}"}&user={user}';
  expect(traceLinkSchema.parse({ template: ` ${template}\n` })).toEqual({ template });
  expect(traceLinkOf(template, { trace_id: "4bf9", user: "a&b=$&/{user}" })).toBe(
    'https://traces.example/explore?left={"query":"4bf9"}&user=a%26b%3D%24%26%2F%7Buser%7D',
  );
  expect(traceLinkOf(template, { trace_id: "4bf9" })).toBeUndefined();
});
