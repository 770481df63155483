import { expect, test } from "vitest";
import { jsonLines, readFiles } from "./support";

test("a transcript's line without any id keeps the id that release 0.2.1 gave it", async () => {
  const message = { model: "claude-opus-5-5", content: "Done", stop_reason: "end_turn" };
  const line = { type: "assistant", sessionId: "s", timestamp: "2026-12-25T09:30:00Z", message };
  const { events } = await readFiles({ "session.jsonl": jsonLines([line]) });
  expect(events).toMatchObject([{ id: "import_a64305ee95077f54b97ac4e578193783" }]);
});
