import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { readEvents } from "@/logs/read-events";
import { Report } from "@/logs/report";
import { Simulator } from "@/simulator";

export const SECRET = "PLANTED-SECRET";

export function jsonLines(records: unknown[]) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** A folder with these files, removed when the test ends. */
export function folderWith(files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(path.join(os.tmpdir(), "bindwatch-import-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** The events that importing a folder of these files would send. */
export async function readFiles(files: Record<string, string | Buffer>, labels = {}, options = {}) {
  const events: any[] = [];
  const report = new Report();
  for await (const { event } of readEvents([folderWith(files)], { labels, ...options }, report)) {
    events.push(JSON.parse(JSON.stringify(event)));
  }
  return { events, summary: report.summary };
}

/** Four calls: clean, streamed with an allowed mismatch, a binding 400, and a 529. */
export function simulatedCapture(start = Date.now() - 60_000): any[] {
  let time = start;
  const simulator = new Simulator({ now: () => time++ });
  const request = {
    model: "claude-opus-5-5",
    system: SECRET,
    messages: [{ role: "user", content: `é\u2028${SECRET}` }],
  };
  simulator.script({ blocks: ["thinking", { type: "text", text: SECRET }] });
  const { content } = simulator.send(request).message as any;
  const messages = [...request.messages, { role: "assistant", content }, { role: "user", content: "More" }];
  simulator.send({ ...request, messages, system: "Changed", stream: true });
  simulator.send({ ...request, messages, system: "Changed", model: "claude-opus-5-6" });
  simulator.script({ status: 529, errorMessage: SECRET });
  simulator.send(request);
  return simulator.capture();
}

export function toHar(capture: any[]) {
  const pairs = (headers) => Object.entries(headers).map(([name, value]) => ({ name, value }));
  const entries = capture.map(({ time, url, request, request_headers, status, response, response_headers }) => ({
    startedDateTime: time,
    request: { method: "POST", url, headers: pairs(request_headers), postData: { text: JSON.stringify(request) } },
    response: {
      status,
      headers: pairs(response_headers),
      content:
        typeof response === "string"
          ? { encoding: "base64", text: Buffer.from(response).toString("base64") }
          : { text: JSON.stringify(response) },
    },
  }));
  return { log: { version: "1.2", entries: entries as any[] } };
}
