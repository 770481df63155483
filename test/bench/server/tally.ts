import assert from "node:assert/strict";

/** Counts events on their way out, when there are too many to hold, and checks the server's totals against them. */
export function tally(source: Iterable<any>) {
  const sent = { calls: 0, outlined_calls: 0, breaks: 0, prefix_mismatch_calls: 0 };
  function* events() {
    for (const event of source) {
      sent.calls++;
      if (event.outline) sent.outlined_calls++;
      if (event.expect_break) sent.breaks++;
      if (event.status === 400 || event.input_transformations.length > 0) sent.prefix_mismatch_calls++;
      yield event;
    }
  }
  return { events: events(), check: (totals: object) => assert.deepEqual(totals, { ...totals, ...sent }) };
}
