import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseEvent } from "@/ingest/parse-event";
import { createStamper } from "@/logs/exchange-event";
import { readRecords } from "@/logs/files/read-records";
import { jsonLines, readFiles, SECRET, simulatedCapture, toHar } from "./support";

const capture = simulatedCapture();
const clean = jsonLines(capture);
const eventsOf = async (text: string) => (await readFiles({ "a.jsonl": text })).events;

async function* inChunks(text: string, size: number) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function gather<T>(batches: AsyncIterable<Iterable<T>>) {
  const all: T[] = [];
  for await (const items of batches) all.push(...items);
  return all;
}

describe("captures", () => {
  test("give one event an attempt, without any text", async () => {
    const { events } = await readFiles({ "a.jsonl": clean }, { service: "support" });
    expect(events).toMatchObject([
      { id: capture[0].response.id, time: capture[0].time, service: "support", reporting_beta: "sent" },
      { streamed: true, input_transformations: [{ type: "thinking_mismatch_allowed" }] },
      { id: capture[2].response_headers["request-id"], status: 400, error: { kind: "prefix_binding" } },
      { status: 529, error: { kind: "other" } },
    ]);
    expect(JSON.stringify(events)).not.toContain(SECRET);
  });

  test.each<[string, string]>([
    ["CRLF and a byte-order mark", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["blank lines and no last line break", `\n \n${clean.replaceAll("\n", "\n\n").trim()}`],
    ["files joined with their marks", capture.map((record) => `\uFEFF${jsonLines([record])}`).join("")],
    ["an indented array", JSON.stringify(capture, null, 2)],
    ["an array with a record a line", `[\n${clean.trim().split("\n").join(",\n")}\n]`],
    ["indented records, one after another", capture.map((record) => JSON.stringify(record, null, 2)).join("\n")],
    ["records with nothing between them", clean.replaceAll("\n", "")],
    ["a HAR file on one line", JSON.stringify(toHar(capture))],
    ["an indented HAR file", `\uFEFF${JSON.stringify(toHar(capture), null, "\t").replaceAll("\n", "\r\n")}`],
  ])("read the same as %s", async (_name, text) => {
    const { events, summary } = await readFiles({ "a.jsonl": text });
    expect(events).toEqual(await eventsOf(clean));
    expect(summary).toMatchObject({ read: 4, refused: 0 });
  });

  test("without times and ids get ordered times, and ids that survive saving the file again", async () => {
    const bare = jsonLines([529, 500].map((status) => ({ request: { model: "m" }, status })));
    const [first, second] = await eventsOf(bare);
    expect([first.time_estimated, second.time > first.time, second.id === first.id]).toEqual([true, true, false]);
    expect((await eventsOf(bare.replaceAll("\n", "\r\n"))).map(({ id }) => id)).toEqual([first.id, second.id]);
  });

  test("keep their own labels, and take the flags' over the organisation", async () => {
    const text = jsonLines([{ ...capture[0], account: "own" }, capture[1]]);
    const { events } = await readFiles({ "a.jsonl": text }, { account: "flag" });
    expect(events.map(({ account }) => account)).toEqual(["own", "flag"]);
  });

  test.each<[object, string]>([
    [{ time: "25/12/2026" }, "the time must be"],
    [{ status: "OK" }, "`status` must be"],
    [{ request: "{" }, "`request` must be"],
    [{ url: 5 }, "`url` must be"],
    [{ response: null }, "body was not saved"],
    [{ response: '{"id": "msg_' }, "body is not valid JSON"],
  ])("refuse %j by line", async (fields, reason) => {
    const { events, summary } = await readFiles({
      "a.jsonl": `${clean}\n${jsonLines([{ ...capture[0], ...fields }])}`,
    });
    expect(events).toHaveLength(4);
    expect(summary.refusals).toMatchObject([{ line: 6, reason: expect.stringContaining(reason) }]);
  });

  test("survive JSON that nests without end", async () => {
    const deep = `{"request":{"model":"m","x":${"[".repeat(50_000)}${"]".repeat(50_000)}},"status":500}\n`;
    const { events, summary } = await readFiles({ "a.jsonl": deep + clean });
    expect(events.length + summary.refused).toBe(5);
    expect(events.slice(-4)).toEqual(await eventsOf(clean));
  });
});

test("a HAR file's other requests are skipped, and an entry without its body is refused", async () => {
  const har = toHar([capture[0], capture[0], { ...capture[0], url: `${capture[0].url}/count_tokens` }, capture[0]]);
  har.log.entries[1].request.method = "OPTIONS";
  har.log.entries[3].response.content = { size: 512 };
  const { events, summary } = await readFiles({ "a.har": JSON.stringify(har) });
  expect(events).toHaveLength(1);
  expect(summary.skips).toMatchObject([{ count: 2, first: [{ entry: 2 }, { entry: 3 }] }]);
  expect(summary.refusals).toMatchObject([{ entry: 4, reason: expect.stringContaining("not saved") }]);
});

describe("a 200 that holds no message", () => {
  const { request, url } = capture[0];
  const chat = { object: "chat.completion", choices: [{ message: { role: "assistant", content: "Hi" } }] };
  const readOne = (record: object) => readFiles({ "a.jsonl": jsonLines([record]) });

  test.each<[object, "skipped" | "refused"]>([
    [{ request: { prompt: "Hi" }, response: { completion: "Hello" } }, "skipped"],
    [{ request: { model: "gpt-6", input: "Hi" }, response: { output: [] } }, "skipped"],
    [{ request: { ...request, model: "gpt-6" }, response: chat }, "skipped"],
    [{ request: { url, method: "POST", body: request }, response: null }, "skipped"],
    [{ request: { url, method: "POST", body: request }, response: { status_code: 200 } }, "skipped"],
    [{ request, response: { answer: "Hello" } }, "refused"],
    [{ request, response: "<html>Hello</html>" }, "refused"],
    [{ request, response: 'data: {"token": "Hello"}\n\n' }, "refused"],
  ])("is no failed call: %j", async (record, kind) => {
    expect(await readOne(record)).toMatchObject({ events: [], summary: { [kind]: 1 } });
  });

  test.each(["", 'event: error\ndata: {"type":"error","error":{}}\n\n', { type: "error", error: {} }])(
    "is a failed call when it is %j",
    async (response) => expect((await readOne({ request, response })).events).toMatchObject([{ status: 0 }]),
  );
});

test("a quoted status is read as its number", async () => {
  const quoted = capture.map((record) => ({ ...record, status: String(record.status) }));
  expect(await eventsOf(jsonLines(quoted))).toEqual(await eventsOf(clean));
});

test("a HAR file that is cut off gives its whole entries, and says so", async () => {
  const text = JSON.stringify(toHar(capture), null, 2);
  const { events, summary } = await readFiles({ "a.har": text.slice(0, text.lastIndexOf('"response"')) });
  expect(events).toEqual((await eventsOf(clean)).slice(0, 3));
  expect(summary.refusals).toMatchObject([{ reason: "not valid JSON; it may be cut off" }]);
});

test("a HAR entry without a status is refused, and is no failed call", async () => {
  const har: any = toHar(capture.slice(0, 1));
  har.log.entries[0].response.status = null;
  const { events, summary } = await readFiles({ "a.har": JSON.stringify(har) });
  expect([events, summary.refusals]).toMatchObject([[], [{ reason: "the entry has no `response.status`" }]]);
});

test("claude-trace's log reads the same as a capture", async () => {
  const log = capture.map(({ time, url, request, request_headers, status, response, response_headers }) => ({
    request: { timestamp: Date.parse(time) / 1000, method: "POST", url, headers: request_headers, body: request },
    response: {
      status_code: status,
      headers: response_headers,
      [typeof response === "string" ? "body_raw" : "body"]: response,
    },
  }));
  expect(await eventsOf(jsonLines(log))).toEqual(await eventsOf(clean));
});

describe("event files", () => {
  test("mean the same after their text is removed", async () => {
    const time = capture[0].time;
    const records = [
      { ...capture[0].response, time, prompt: SECRET, account: 17 },
      { id: "a", time, model: "m", status: 400, error: { message: `${SECRET} bound to a different conversation` } },
      {
        id: "b",
        time,
        model: "m",
        content: [
          { type: "fallback", to: { model: "n" } },
          { type: "text", chars: 4 },
        ],
      },
      ...(await eventsOf(clean)),
    ];
    const { events } = await readFiles({ "a.json": JSON.stringify({ events: records }) });
    expect(events.map(parseEvent)).toEqual(records.with(0, { ...records[0], imported: true }).map(parseEvent));
    expect(JSON.stringify(events)).not.toContain(SECRET);
  });

  test("name the field that is wrong", async () => {
    const { summary } = await readFiles({ "a.jsonl": jsonLines([{ id: "a", time: capture[0].time }]) });
    expect(summary.refusals).toMatchObject([{ line: 1, reason: "model: is required" }]);
  });
});

test("a folder's other files are counted, and one that is not text does not stop the rest", async () => {
  const utf16 = Buffer.from(`\uFEFF${clean}`, "utf16le");
  const files = { "a.jsonl": utf16, "b/c.jsonl": clean, "index.json": "{}", "notes.txt": "Hello" };
  const { events, summary } = await readFiles(files);
  expect(events).toHaveLength(4);
  expect(summary).toMatchObject({ files_passed_over: 1, skipped: 1 });
  expect(summary.refusals[0]).toMatchObject({
    file: expect.stringMatching(/a\.jsonl$/),
    reason: "not valid JSON in UTF-8",
  });
});

test("estimated times never run further ahead than the server accepts", () => {
  let now = 3_600_000;
  const stamp = createStamper(() => now);
  stamp(undefined);
  now = 0;
  expect(stamp(undefined).time).toBe("1970-01-01T00:30:00.000Z");
});

describe("damage", () => {
  const lines = clean.trim().split("\n");
  const good = fc.constantFrom(...lines).map((text) => ({ text, good: true }));
  const cut = fc.tuple(fc.constantFrom(...lines), fc.nat(300), fc.boolean());
  const bad = fc
    .oneof(
      cut.map(([line, at, head]) => (head ? line.slice(0, at) : line.slice(at + 1))),
      fc.string(),
      fc.constantFrom("[INFO] started", "{", "}", '{"a":', "null"),
    )
    .map((text) => ({ text, good: false }));

  test("to some lines loses no other, however the bytes arrive", async () => {
    const files = fc.array(fc.oneof(good, bad), { maxLength: 8 });
    const property = fc.asyncProperty(files, fc.integer({ min: 7, max: 4000 }), async (parts, size) => {
      const records = await gather(
        readRecords("a", undefined, inChunks(parts.map(({ text }) => text).join("\n"), size)),
      );
      const exchanges = records.filter(({ kind }) => kind === "exchange");
      expect(exchanges.map(({ source }) => JSON.stringify(source))).toEqual(
        parts.filter((part) => part.good).map(({ text }) => text),
      );
    });
    await fc.assert(property, { seed: 5, numRuns: 400 });
  });

  test("to any field gives an event that the server takes, or a line in the report", async () => {
    const places = (value: any, at: string[] = []): string[][] =>
      Object.entries(value && typeof value === "object" ? value : {}).flatMap(([key, child]) => [
        [...at, key],
        ...places(child, [...at, key]),
      ]);
    const message = capture[0].response;
    const transcript = { type: "assistant", uuid: "u", requestId: "r", timestamp: capture[0].time, message };
    const drop = {
      type: "attachment",
      attachment: { type: "thinking_drop", requestId: "r", newlyDropped: { blockCount: 1 } },
    };
    const samples = [
      ...capture,
      ...toHar(capture).log.entries,
      { ...message, time: capture[0].time },
      transcript,
      drop,
    ];
    const damaged = fc
      .constantFrom(...samples)
      .chain((sample) =>
        fc.tuple(fc.constant(sample), fc.constantFrom(...places(sample)), fc.jsonValue({ maxDepth: 2 })),
      )
      .map(([sample, place, value]) => {
        const copy = structuredClone(sample);
        place.slice(0, -1).reduce((parent, key) => parent[key], copy)[place.at(-1) as string] = value;
        return copy;
      });
    const property = fc.asyncProperty(fc.array(damaged, { minLength: 10, maxLength: 30 }), async (records) => {
      const { events, summary } = await readFiles({ "a.jsonl": jsonLines(records) });
      expect(summary).toMatchObject({ read: records.length, errors: [] });
      expect(events.map(parseEvent).filter((parsed) => "error" in parsed)).toEqual([]);
      expect(JSON.stringify([events, summary])).not.toContain(SECRET);
      const merging = records.filter((record) => record.uuid !== undefined || record.attachment !== undefined);
      expect(events.length + summary.skipped + summary.refused).toBeGreaterThanOrEqual(records.length - merging.length);
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

test("64-bit ids and labels keep their digits, and a request's numbers stay numbers", async () => {
  const event = (digit) => `{"id":900719925474099${digit},"account":1234567890123456789${digit},"model":"m"}`;
  const call = '{"type":"tool_use","id":"t","name":"get","input":{"id":9007199254740992}}';
  const stream = [
    { type: "message_start", message: { id: "msg_1", type: "message", model: "m", content: [] } },
    { type: "content_block_start", index: 0, content_block: JSON.parse(call) },
    { type: "content_block_stop", index: 0 },
    { type: "message_stop" },
  ].map((data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`);
  const request = `{"messages":[{"role":"assistant","content":[${call}]}]}`;
  const exchange = `{"account":9007199254740993,"request":${request},"response":${JSON.stringify(stream.join(""))}}`;
  const events = await eventsOf([event(3), `[${event(5)}]`, `{"events":[${event(7)}]}`, exchange].join("\n"));
  expect(events.map(({ id, account }) => [id, account])).toEqual([
    ["9007199254740993", "12345678901234567893"],
    ["9007199254740995", "12345678901234567895"],
    ["9007199254740997", "12345678901234567897"],
    ["msg_1", "9007199254740993"],
  ]);
  expect(events[3].outline.messages).toEqual([events[3].outline.response]);
});
