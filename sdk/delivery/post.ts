import http from "node:http";
import https from "node:https";
import { clearTimeout, setTimeout } from "node:timers";
import { promisify } from "node:util";
import { constants, gzip } from "node:zlib";
import type { IngestResult } from "../event";
import { asArray, asNumber, asObject, parseJson } from "../json";
import { errorName } from "../log";
import type { Server } from "./server";

const TIMEOUT_MS = 30_000;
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
}

function retryAfterMs(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+(?:\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(ms, MAX_RETRY_AFTER_MS);
}

async function readAnswer(response: http.IncomingMessage): Promise<Answer> {
  let text = "";
  for await (const part of response.setEncoding("utf8")) {
    text += part;
    if (text.length > MAX_ANSWER_CHARS) break;
  }
  const result = asObject(parseJson(text));
  const rejected = asArray(result.rejected).map(asObject) as IngestResult["rejected"];
  return {
    status: response.statusCode ?? 0,
    summary: `status ${response.statusCode}`,
    retryAfterMs: retryAfterMs(response.headers["retry-after"]),
    duplicates: asNumber(result.duplicates),
    rejected: asNumber(result.accepted) === undefined ? undefined : rejected,
  };
}

/** Posts one batch, and never rejects. It uses `node:http` because a `fetch` in flight would keep the process alive. */
export async function post({ eventsUrl, key }: Server, batch: string): Promise<Answer> {
  let timer: NodeJS.Timeout | undefined;
  try {
    const body = await promisify(gzip)(batch, { level: constants.Z_BEST_SPEED });
    const request = (eventsUrl.protocol === "https:" ? https : http).request(eventsUrl, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json", "content-encoding": "gzip" },
    });
    timer = setTimeout(() => request.destroy(new DOMException("No answer", "TimeoutError")), TIMEOUT_MS).unref();
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      request.on("socket", (socket) => socket.unref?.());
      request.on("response", resolve).on("error", reject).end(body);
    });
    return await readAnswer(response);
  } catch (error) {
    return { status: 0, summary: errorName(error) };
  } finally {
    clearTimeout(timer);
  }
}
