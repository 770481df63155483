import type { IngestResult } from "../event";
import { asArray, asNumber, asObject, parseJson } from "../json";
import { errorName } from "../log";
import { builtin, isNode, ownProcess } from "../runtime";
import { inBackground } from "../wait";
import type { Server } from "./server";
import { sendRequest } from "./tunnel";

/** Shorter where a post may keep something alive: an edge request, or a Bun or Deno that ignores `unref`. */
export const POST_TIMEOUT_MS = isNode ? 30_000 : 8_000;
const MAX_RETRY_AFTER_MS = 5 * 60 * 1000;
const MAX_ANSWER_CHARS = 2 * 1024 * 1024;

export interface Answer {
  /** 0 when the connection failed. */
  status: number;
  /** The status or the connection's error, for the log. */
  summary: string;
  retryAfterMs?: number;
  duplicates?: number;
  /** Absent when whatever answered was not Bindwatch. */
  rejected?: IngestResult["rejected"];
  resend?: IngestResult["resend"];
}

function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+(?:\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(ms, MAX_RETRY_AFTER_MS);
}

export function answerOf(status: number, retryAfter: string | null | undefined, text: string): Answer {
  const result = asObject(parseJson(text));
  const rejected = asArray(result.rejected).map(asObject) as IngestResult["rejected"];
  return {
    status,
    summary: `status ${status}`,
    retryAfterMs: retryAfterMs(retryAfter),
    resend: asArray(result.resend) as number[],
    duplicates: asNumber(result.duplicates),
    rejected: asNumber(result.accepted) === undefined ? undefined : rejected,
  };
}

export function headersFor(key: string, isGzipped: boolean): Record<string, string> {
  return {
    authorization: `Bearer ${key}`,
    "content-type": "application/json",
    ...(isGzipped && { "content-encoding": "gzip" }),
  };
}

interface Outgoing {
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | string;
  signal: AbortSignal;
}

/** Unlike a `fetch` in flight, this does not keep the process alive. */
async function postByNode(url: URL, { headers, body, signal }: Outgoing): Promise<Answer> {
  const response = await sendRequest(url, { method: "POST", headers, signal }, body);
  let text = "";
  for await (const part of response.setEncoding("utf8")) {
    text += part;
    if (text.length > MAX_ANSWER_CHARS) break;
  }
  return answerOf(response.statusCode ?? 0, response.headers["retry-after"], text);
}

async function postByFetch(url: URL, outgoing: Outgoing): Promise<Answer> {
  const response = await fetch(url, { ...outgoing, method: "POST", redirect: "manual" });
  return answerOf(response.status, response.headers.get("retry-after"), await response.text());
}

async function send(url: URL, outgoing: Outgoing): Promise<Answer> {
  try {
    if (ownProcess) return await postByNode(url, outgoing);
  } catch (error) {
    // Deno asks leave of `node:https` for what `fetch` may do without, such as reading `NODE_EXTRA_CA_CERTS`.
    if (errorName(error) !== "NotCapable") throw error;
  }
  return postByFetch(url, outgoing);
}

/** Undefined on a runtime without zlib. */
async function gzipped(text: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const zlib = builtin("node:zlib");
  if (!zlib) return undefined;
  return new Promise((resolve, reject) => {
    zlib.gzip(text, { level: zlib.constants.Z_BEST_SPEED }, (error, bytes) => (error ? reject(error) : resolve(bytes)));
  });
}

/** Posts one batch, and never rejects. */
export async function post({ eventsUrl, key }: Server, batch: string): Promise<Answer> {
  const timeout = new AbortController();
  const cancelTimeout = inBackground(POST_TIMEOUT_MS, () => timeout.abort());
  try {
    const packed = await gzipped(batch);
    const headers = headersFor(key, packed !== undefined);
    return await send(eventsUrl, { headers, body: packed ?? batch, signal: timeout.signal });
  } catch (error) {
    return { status: 0, summary: timeout.signal.aborted ? "TimeoutError" : errorName(error) };
  } finally {
    cancelTimeout();
  }
}
