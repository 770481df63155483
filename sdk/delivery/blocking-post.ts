/** Posts while the event loop stands still, as it does when a process ends: a worker thread makes the request. */

import type { MessagePort } from "node:worker_threads";
import { errorName } from "../log";
import { ownProcess, requireBuiltin } from "../runtime";
import { type Answer, answerOf, headersFor } from "./post";
import type { Server } from "./server";
import { proxyFor, tunnelOptions } from "./tunnel";

const START_TIMEOUT_MS = 2_000;

/** Text, because a bundler would rewrite a function, and leave a file behind. */
const WORKER_SOURCE = `
const { port, replies } = require("node:worker_threads").workerData;
const reply = (message) => {
  port.postMessage(message);
  Atomics.add(replies, 0, 1);
  Atomics.notify(replies, 0);
};
const send = (url, options, event, body) => new Promise((resolve, reject) => {
  require(url.startsWith("https:") ? "node:https" : "node:http")
    .request(url, options).on(event, resolve).on("error", reject).end(body);
});
async function post({ url, headers, body, tunnel }) {
  const options = { method: "POST", headers };
  if (tunnel) {
    const { statusCode, socket } = await send(tunnel.origin, tunnel.connect, "connect");
    if (statusCode !== 200) throw { code: "HTTPS_PROXY answered " + statusCode };
    options.createConnection = () => require("node:tls").connect({ socket, ...tunnel.tls });
    options.defaultPort = 443;
  }
  const response = await send(url, options, "response", body);
  let text = "";
  for await (const part of response.setEncoding("utf8")) text += part;
  return { status: response.statusCode, retryAfter: response.headers["retry-after"], text };
}
port.on("message", (request) => post(request).then(reply, ({ code, name }) => reply({ error: { code, name } })));
reply({});
`;

interface Reply {
  status: number;
  retryAfter?: string;
  text: string;
  error?: object;
}

export class BlockingPoster {
  private readonly threads = requireBuiltin("node:worker_threads");
  private readonly replies = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private readonly port: MessagePort;
  private expected = 0;

  /** Throws where no thread can be started. */
  constructor(private readonly server: Server) {
    const { port1, port2 } = new this.threads.MessageChannel();
    this.port = port1;
    // The thread must not load what the application preloads.
    const env = { ...ownProcess?.env, NODE_OPTIONS: "" };
    const workerData = { port: port2, replies: this.replies };
    new this.threads.Worker(WORKER_SOURCE, { eval: true, execArgv: [], env, workerData, transferList: [port2] })
      .on("error", () => {})
      .unref();
    this.nextReply(START_TIMEOUT_MS);
  }

  /** After a timeout, this poster must not be used again. */
  post(batch: string, timeoutMs: number): Answer {
    const { eventsUrl, key } = this.server;
    const proxy = proxyFor(eventsUrl);
    this.port.postMessage({
      url: eventsUrl.href,
      headers: headersFor(key, true),
      body: requireBuiltin("node:zlib").gzipSync(batch, { level: 1 }),
      tunnel: proxy && tunnelOptions(proxy, eventsUrl),
    });
    const reply = this.nextReply(timeoutMs);
    if (reply && !reply.error) return answerOf(reply.status, reply.retryAfter, reply.text);
    return { status: 0, summary: reply ? errorName(reply.error) : "TimeoutError" };
  }

  sleep(ms: number): void {
    Atomics.wait(this.replies, 0, this.expected, ms);
  }

  private nextReply(timeoutMs: number): Reply | undefined {
    const deadline = performance.now() + timeoutMs;
    while (Atomics.load(this.replies, 0) === this.expected && performance.now() < deadline) {
      this.sleep(deadline - performance.now());
    }
    this.expected += 1;
    return this.threads.receiveMessageOnPort(this.port)?.message;
  }
}
