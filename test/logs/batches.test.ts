import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { jsonReport } from "@/cli/check/json-report";
import { OutlinedCalls } from "@/cli/check/outlined-calls";
import { Shelf } from "@/cli/check/shelf";
import { toIso } from "@/domain/time";
import { parseEvent } from "@/ingest/parse-event";
import { buildingOn, tagged } from "../diagnosis/live";
import { converse } from "../diagnosis/random-conversation";
import { type Random, UPHEAVALS } from "../diagnosis/random-edits";
import { Chat, compacted, findingsOf, SEEDS, START, text, thread } from "../diagnosis/support";
import { seeded } from "../support/random";
import { folderWith, jsonLines } from "./support";

/** Nothing but its text leads back to the first answer. */
function strippedChat() {
  const chat = new Chat().say().stripThinking();
  return chat.say().stripThinking().say();
}

/** After a 400, the history is sent again without its thinking. */
function retriedChat() {
  const chat = new Chat({ thinking: { type: "adaptive" } }).turns(2);
  chat.messages[0].content = [text("Edited")];
  chat.messages.at(-1).content.at(-1).text += " Edited";
  return chat.say().stripThinking().answer();
}

/** Conversations side by side. Some share a label, and some lose calls. */
function traffic(random: Random) {
  const chats = [
    ...Array.from({ length: 8 }, () => converse(random, 8, UPHEAVALS).chat),
    ...[thread(4).say(), compacted(2, 2).say(), compacted(8, 8).say(), strippedChat(), retriedChat()],
  ];
  const events = chats.flatMap((chat) => {
    const [labels, lost] = [random.pick([{}, {}, {}, { conversation: "a" }]), random.pick([0, 0, 0.2])];
    return chat.events.filter(() => !random.chance(lost)).map((event) => ({ ...event, ...labels }));
  });
  return events
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
    .map((event, rank) => ({ ...event, time: toIso(START + rank) }));
}

test.each(SEEDS)("a log gives the same result in batches as whole, in any order (seed %i)", async (seed) => {
  const random = seeded(3000 + seed);
  const events = traffic(random);
  const whole = await findingsOf(events);
  expect(whole.length).toBeGreaterThan(10);
  const shuffled = events.map((event) => [random.below(1e9), event]).sort(([a], [b]) => a - b);
  for (const lines of [events, events.toReversed(), shuffled.map(([, event]) => event)]) {
    const folder = folderWith({ "a.jsonl": jsonLines(lines) });
    const apart = await checkFiles([folder], { batchCalls: 1 });
    expect(jsonReport(apart)).toEqual(jsonReport(await checkFiles([folder], { batchCalls: Infinity })));
    expect(apart.findings.map(({ call, cause, staleBlocks }) => [call.record.id, cause, staleBlocks])).toEqual(
      whole.map(({ call, cause, stale }) => [events[call].id, cause, stale]),
    );
  }
});

test("conversations that open with the same stock greeting are not held together", () => {
  const greeting = () => [
    { role: "user", content: [text("Hello")] },
    { role: "assistant", content: [text("How can I help?")] },
  ];
  const outlined = new OutlinedCalls();
  const events = [1, 2, 3].flatMap(() => new Chat({ messages: greeting() }).useTool().events);
  for (const [number, event] of events.entries()) {
    const { call: record, outline } = parseEvent(event) as any;
    outlined.add({ record, number, place: { file: "a", line: number } }, outline);
  }
  expect([...outlined.batches(1)].map(({ length }) => length)).toEqual([2, 2, 2, 0]);
});

test("a call whose outline builds on another is counted as one that was not checked", async () => {
  const [first, second] = new Chat().turns(2).events;
  const { metrics } = await checkFiles([
    folderWith({ "a.jsonl": jsonLines([tagged(first), buildingOn(second, first)]) }),
  ]);
  expect(metrics).toMatchObject({ calls: 2, outlined_calls: 1 });
});

test("a long list comes back from a temporary file that has no name, and a short one needs none", () => {
  const [folder, shelf] = [folderWith({}), new Shelf<string>()];
  onTestFinished(() => void vi.unstubAllEnvs());
  const values = Array.from({ length: 50 }, (_, index) => `${index}😀\ud800`.repeat(10_000));
  vi.stubEnv("TMPDIR", folder);
  for (const value of values) shelf.add(value);
  expect(values.every((value, index) => shelf.at(index) === value)).toBe(true);
  expect(readdirSync(folder)).toEqual([]);
  shelf.close();

  vi.stubEnv("TMPDIR", path.join(folder, "missing"));
  const other = new Shelf<string>();
  other.add("short");
  expect(() => other.add(values.join())).toThrow(/needs a temporary file \(ENOENT.*Set TMPDIR/);
});
