import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import { onTestFinished } from "vitest";
import { createMonitor, type MonitorOptions } from "@/sdk/index";
import { Simulator, type SimulatorOptions } from "@/simulator";
import { KnownOutlines } from "../support/known-outlines";

export const MODEL = "claude-fable-5-1";
export const MESSAGES_URL = "http://127.0.0.1/v1/messages";

export function params(fields: object = {}): any {
  return {
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "adaptive" },
    messages: [{ role: "user", content: "Hello" }],
    ...fields,
  };
}

export function postInit(fields: object = {}): RequestInit {
  return { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(params(fields)) };
}

/** A loopback server that ends with the test. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const address = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${address.port}`, port: address.port, close };
}

export type Fault = { status: number; headers?: Record<string, string>; body?: string } | "reset" | "hang";

/**
 * Stands where ingest would, keeping what arrives and failing as told. It has a key of its own, because an earlier
 * test's monitor may still be retrying the port that it is given.
 */
export async function startCollector() {
  const collector = {
    key: randomUUID(),
    /** Every request's unpacked body, refused ones too. */
    bodies: [] as string[],
    requests: [] as { url?: string; headers: object; at: number }[],
    /** With their outlines made whole. */
    events: [] as any[],
    outlines: new KnownOutlines(),
    sender: undefined as any,
    faults: [] as Fault[],
    fault: (_body: string): Fault | undefined => collector.faults.shift(),
  };
  const server = await serve(async (request, response) => {
    const bytes = await buffer(request);
    if (request.headers.authorization !== `Bearer ${collector.key}`) return void response.writeHead(401).end();
    const body = (request.headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes).toString();
    collector.bodies.push(body);
    collector.requests.push({ url: request.url, headers: request.headers, at: performance.now() });
    const fault = collector.fault(body);
    if (fault === "hang") return;
    if (fault === "reset") return void response.destroy();
    if (fault) return void response.writeHead(fault.status, fault.headers).end(fault.body);
    const { events, sender } = JSON.parse(body);
    const { stored, resend } = collector.outlines.take(events);
    collector.events.push(...stored);
    collector.sender = sender ?? collector.sender;
    response.end(JSON.stringify({ accepted: stored.length, duplicates: 0, rejected: [], resend }));
  });
  return Object.assign(collector, server);
}

/** A monitor that reports to a collector. `events()` flushes first. */
export async function startMonitor(options: MonitorOptions = {}) {
  const collector = await startCollector();
  const logged: string[] = [];
  const monitor = createMonitor({
    url: collector.url,
    key: collector.key,
    log: (line) => logged.push(line),
    flushTimeoutMs: 60_000,
    ...options,
  });
  // Events that are left would be sent to whichever server gets the collector's port next. This runs before it closes.
  onTestFinished(async () => {
    collector.fault = () => undefined;
    await Promise.race([monitor.flush(), setTimeout(2_000, undefined, { ref: false })]);
  });
  async function events() {
    await monitor.flush();
    return collector.events;
  }
  return { monitor, collector, logged, events };
}

export async function startSimulator(settings: SimulatorOptions = {}) {
  const sim = new Simulator(settings);
  const api = await sim.listen();
  onTestFinished(() => api.close());
  return { sim, api };
}

/** The real Anthropic client, hooked, against the simulator over HTTP. */
export async function startClient(
  hook: "middleware" | "fetch" = "middleware",
  options: MonitorOptions = {},
  settings: SimulatorOptions = {},
) {
  const { sim, api } = await startSimulator(settings);
  const rig = await startMonitor(options);
  const hooks = hook === "fetch" ? { fetch: rig.monitor.fetch } : { middleware: [rig.monitor.middleware] };
  const client = new Anthropic({ baseURL: api.url, apiKey: "made-up", maxRetries: 0, ...hooks });
  return { ...rig, sim, api, client };
}

export function gate() {
  let open!: () => void;
  const until = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { until, open };
}

export async function drain<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const shapeOf = (event: any) => event.content.map((block: any) => block.type);
