import { expect, test } from "vitest";
import { type Outage, whatToDoNow } from "@/domain/fixes/now";

test.each<[Outage, RegExp]>([
  [{ refused: true }, /^Turn on rescue: set `BINDWATCH_RESCUE=1`/],
  [{ refused: true, lastGoodRelease: "1.3" }, /^Roll back to 1\.3, or turn on rescue/],
  [{ refused: true, lastGoodRelease: "1.3", rolledBack: true }, /^Turn on rescue/],
  [{ refused: true, lastGoodRelease: "1.3", oneTime: true }, /^Turn on rescue/],
  [{ refused: true, thread: true }, /^Start each stuck conversation on a new thread/],
  [{ refused: true, rescued: "some", lastGoodRelease: "1.3" }, /^Roll back to 1\.3, and start each/],
  [{ refused: true, rescued: "all", lastGoodRelease: "1.3" }, /^Leave rescue on/],
  [{ refused: true, beyondRescue: true, lastGoodRelease: "1.3" }, /^Roll back to 1\.3\. Rescue cannot mend/],
  [{ refused: true, claudeCode: true, lastGoodRelease: "2.1" }, /^Claude Code retries/],
])("%j", (outage, opening) => expect(whatToDoNow(outage)).toMatch(opening));

test("a rollback is not said to free the conversations that are stuck already", () => {
  expect(whatToDoNow({ refused: true, lastGoodRelease: "1.3" })).toMatch(/A rollback alone may leave them stuck\.$/);
  expect(whatToDoNow({ refused: true })).not.toMatch(/rollback/);
});

test("a fault without 400s needs no stop-gap", () => {
  expect(whatToDoNow({ refused: false, lastGoodRelease: "1.3" })).toBeUndefined();
});
