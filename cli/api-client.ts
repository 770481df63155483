import type { RequestOptions } from "node:http";
import { json } from "node:stream/consumers";
import { ApiError } from "@/domain/errors";
import { findServer } from "@/sdk/delivery/server";
import { sendRequest } from "@/sdk/delivery/tunnel";

const TIMEOUT_MS = 60_000;

export type CallApi = (path: string, init?: { method?: string; body?: unknown }) => Promise<unknown>;

/** Not `fetch`, which ignores HTTPS_PROXY. It follows no redirect, since a body can hold secrets. */
async function exchange(
  url: URL,
  options: RequestOptions,
  body?: string,
): Promise<{ status: number; answer: unknown }> {
  const late = new AbortController();
  const { signal } = late;
  // The request does not keep the process alive, so this timer must.
  const timer = setTimeout(() => late.abort(), TIMEOUT_MS);
  try {
    const response = await sendRequest(url, { ...options, signal }, body);
    return { status: response.statusCode ?? 0, answer: await json(response).catch(() => undefined) };
  } catch (error) {
    const cause = signal.aborted ? "TimeoutError" : (error as NodeJS.ErrnoException).code;
    throw new ApiError(0, "unreachable", `${url.origin} did not answer (${cause}).`);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Calls the server that BINDWATCH_URL and BINDWATCH_KEY name. A path follows `/api/v1/`. A refusal is an `ApiError`
 * with the server's own message, or with status 0 when no answer came.
 */
export function apiFromEnv(neededKey: string): CallApi {
  const [url, key] = [process.env.BINDWATCH_URL?.trim(), process.env.BINDWATCH_KEY?.trim()];
  if (!url || !key) throw new Error(`Set BINDWATCH_URL to the server's address and BINDWATCH_KEY to ${neededKey}.`);
  const server = findServer(url, key);
  if (typeof server === "string") throw new Error(`Check BINDWATCH_URL and BINDWATCH_KEY: ${server}.`);

  return async (path, { method, body } = {}) => {
    const target = new URL(path, server.eventsUrl);
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const { status, answer } = await exchange(target, { method, headers }, JSON.stringify(body));
    if (status < 300 && answer !== undefined) return answer;
    const { code = "unknown", message = `${target.origin} answered ${status}, and not as Bindwatch does.` } =
      (answer as { error?: Partial<ApiError> } | undefined)?.error ?? {};
    throw new ApiError(status, code, message);
  };
}
