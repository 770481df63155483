import { expect, test } from "vitest";
import { describeInvalid } from "@/domain/errors";
import { metricsQuerySchema, queryParams } from "@/domain/metrics/query";

const RANGE = "from=2026-01-01&to=2026-12-01T00:00:00Z";
const parse = (search: string) => metricsQuerySchema.safeParse(queryParams(new URLSearchParams(search)));

test("filters repeat, keep their commas, and fold model names", () => {
  expect(
    parse(`${RANGE}&account=a,b&account=%00&model=anthropic/claude-haiku-4.5&group_by=account,model`).data,
  ).toMatchObject({
    from: Date.UTC(2026, 0),
    groupBy: ["account", "model"],
    filters: { account: ["a,b", "\uFFFD"], model: ["claude-haiku-4-5"] },
  });
});

test.each(["2026-01-01T01:00:00+01:00", "2026-01-01 05:30:00.000+0530", "2026-01-01T01:00%2B01", "2026-01-01+00:00"])(
  "the time %s needs no escaping",
  (from) => expect(parse(`from=${from}&to=2026-02-01`).data?.from).toBe(Date.UTC(2026, 0)),
);

test.each([
  ["to=2026-01-01", /^from: give one time/],
  ["from=soon&to=2026-01-01", /^from: expected ISO 8601/],
  ["from=2026-01-02&to=2026-01-01", /^from: is after/],
  [`${RANGE}&acount=acme`, /acount/],
  [`${RANGE}&group_by=colour`, /^group_by.*"account"/],
  [`${RANGE}&limit=100001`, /limit of 100000 rows/],
  [`${RANGE}&interval=minute`, /limit of 200000 buckets/],
])("%s is refused by name", (search, message) => {
  expect(describeInvalid(parse(search).error as any)).toMatch(message);
});
