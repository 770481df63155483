import http from "node:http";
import https from "node:https";
import type { AddressGuard } from "./address-guard";

export const SEND_TIMEOUT_MS = 10_000;

/** What a failed attempt says about the next. */
export interface Advice {
  status?: number;
  retryAfterMs?: number;
  /** Another attempt would do no good. */
  final?: boolean;
  /** The recipients who did take the message. */
  reached?: string[];
}

export class ReceiverError extends Error {
  constructor(
    message: string,
    readonly advice: Advice,
  ) {
    super(message);
  }
}

function retryAfterMs(header = ""): number | undefined {
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : undefined;
}

/** Succeeds on any 2xx. The answer's body is never read, because it can echo a secret into the delivery log. */
export function postJson(
  guard: AddressGuard,
  address: string,
  body: string,
  headers: Record<string, string> = {},
): Promise<void> {
  return new Promise((resolve, reject) => {
    const url = new URL(address);
    const { host, lookup } = guard.connectionTo(url.hostname);
    const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
    const request = (url.protocol === "https:" ? https : http).request(url, {
      method: "POST",
      hostname: host,
      lookup,
      agent: false,
      signal,
      headers: { ...headers, "content-type": "application/json", "user-agent": "Bindwatch" },
    });
    request.on("error", (error) =>
      reject(signal.aborted ? new Error(`No answer in ${SEND_TIMEOUT_MS / 1000} seconds`) : error),
    );
    request.on("response", (response) => {
      const status = response.statusCode ?? 0;
      response.destroy();
      if (status >= 200 && status < 300) return resolve();
      const note = status >= 300 && status < 400 ? ", and redirects are not followed" : "";
      reject(
        new ReceiverError(`The receiver answered ${status}${note}`, {
          status,
          retryAfterMs: retryAfterMs(response.headers["retry-after"]),
        }),
      );
    });
    request.end(body);
  });
}
