import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { DAY_MS } from "@/domain/time";
import { folderWith, jsonLines, SECRET, simulatedCapture } from "../logs/support";
import { freshDatabase } from "../support/database";
import { startIngest } from "../support/events";
import { BIN, buildProduct, cleanEnv } from "../support/server";

let db;
let ingest;
beforeAll(async () => {
  await buildProduct("cli");
  ({ db } = await freshDatabase());
  ingest = await startIngest(db);
});
afterAll(() => ingest.close());

function runImport(args: string[], { input = "", cwd = undefined as string | undefined, env = {} } = {}) {
  const options = { cwd, env: { ...cleanEnv(), BINDWATCH_URL: ingest.url, BINDWATCH_KEY: ingest.key, ...env } };
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(process.execPath, [BIN, "import", ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

async function metricsOf(service: string) {
  const query = { from: Date.now() - DAY_MS, to: Date.now() + DAY_MS, filters: { service: [service] } };
  return (await queryMetrics(db, query)).rows[0];
}

test("importing twice changes nothing, with times or without", async () => {
  const input = jsonLines([...simulatedCapture(), ...simulatedCapture().map(({ time: _time, ...rest }) => rest)]);
  const first = await runImport(["-", "--service", "twice", "--json"], { input });
  expect(first.code).toBe(0);
  expect(JSON.parse(first.stdout)).toMatchObject({ read: 8, accepted: 8, duplicates: 0, time_estimated: 4 });
  const second = await runImport(["-", "--service", "twice", "--json"], { input });
  expect(JSON.parse(second.stdout)).toMatchObject({ accepted: 0, duplicates: 8 });
  const counts = { calls: 6, failed_calls: 2, prefix_allowed_calls: 2, prefix_rejected_calls: 2 };
  expect(await metricsOf("twice")).toMatchObject(counts);
});

test("the report names what was skipped and refused by file and line, as the manual shows it", async () => {
  const [a, b, c] = simulatedCapture();
  const lines = jsonLines([a, b, { ...a, url: "/v1/models" }, c, { ...a, request: 5 }, a]);
  const cwd = folderWith({ "capture.jsonl": `${lines}{"request": {"model` });
  const { code, stdout } = await runImport(["capture.jsonl"], { cwd });
  expect(code).toBe(1);
  expect(await readFile(path.join(BIN, "../../docs/logs.md"), "utf8")).toContain(`\`\`\`\n${stdout}\`\`\``);
});

test("history older than the retention is reported, and the rest is stored", async () => {
  const old = [200, 201].flatMap((days) => simulatedCapture(Date.now() - days * DAY_MS));
  const { code, stdout } = await runImport(["-", "--service", "old"], {
    input: jsonLines([...old, ...simulatedCapture()]),
  });
  expect(code).toBe(1);
  expect(stdout).toMatch(/standard input:1: time: .* is older than the retention/);
  expect(stdout).toContain("Older than the server keeps calls: 8 records");
  expect(await metricsOf("old")).toMatchObject({ calls: 3 });
});

test("a busy server and a small body limit lose nothing, and no text is sent", async () => {
  const received: string[] = [];
  const front = createServer(async (request, response) => {
    const body = gunzipSync(await buffer(request)).toString();
    if (received.push(body) === 1) return response.writeHead(503, { "retry-after": "0" }).end();
    if (JSON.parse(body).events.length > 1) return response.writeHead(413).end();
    response.end(JSON.stringify((await ingest.post(body)).body));
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void front.close());
  const env = { BINDWATCH_URL: `http://127.0.0.1:${(front.address() as any).port}` };
  const { code } = await runImport(["-", "--service", "busy"], { input: jsonLines(simulatedCapture()), env });
  expect(code).toBe(0);
  expect(await metricsOf("busy")).toMatchObject({ calls: 3, failed_calls: 1 });
  expect(received.join()).not.toContain(SECRET);
});

test("a dry run prints the events, and needs no server", async () => {
  const { code, stdout } = await runImport(["-", "--dry-run", "--no-outline"], {
    input: jsonLines(simulatedCapture()),
    env: { BINDWATCH_URL: "" },
  });
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(code).toBe(0);
  expect(events.map(({ status, outline }) => [status, outline])).toEqual(
    [200, 200, 400, 529].map((s) => [s, undefined]),
  );
});

test.each<[string[], object, string]>([
  [["missing.jsonl"], {}, "cannot read missing.jsonl: no such file or directory"],
  [["-"], { BINDWATCH_KEY: "" }, "Set BINDWATCH_URL"],
  [["-"], { BINDWATCH_KEY: "wrong" }, "does not know BINDWATCH_KEY"],
  [["-", "--account", "a".repeat(201)], {}, "--account is longer than the limit"],
])("a wrong call gets one line and exit code 2 (%#)", async (args, env, message) => {
  const { code, stderr } = await runImport(args, { input: jsonLines(simulatedCapture()), env });
  expect(code).toBe(2);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(message)]);
});

test.each([
  ["nothing", ""],
  ["only records of another format", jsonLines([{ id: "a", model: "m", type: "GENERATION", traceId: "t" }])],
  ["only records that are skipped", jsonLines([{ url: "/v1/models", request: {} }])],
])("input with %s is no pass", async (_name, text) => {
  const { code, stderr } = await runImport([folderWith({ "a.jsonl": text }), "--dry-run"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("no calls in")]);
});
