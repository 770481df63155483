import type { IncomingMessage, ServerResponse } from "node:http";
import { authenticateKey, hasScope } from "@/auth/keys";
import type { Database } from "@/db/client";
import { databaseCause, describeOutage } from "@/db/errors";
import { isDiskFull } from "@/db/health/disk";
import type { Retention } from "@/db/retention/periods";
import type { ApiError } from "@/domain/errors";
import { DISK_TEXTS } from "@/domain/health/disk";
import type { RequestRefusal } from "@/domain/health/refusals";
import type { IngestResult } from "@/sdk/event";
import { Ingester } from "./ingester";
import { parseBatch } from "./parse-batch";
import { ParseBudget } from "./parse-budget";
import { decodeBody, readBody } from "./read-body";
import { isRefusal, isTemporary, refusal } from "./refusal";
import { RefusalLog } from "./refusal-log";

export const INGEST_LIMITS = {
  /** Unpacked bytes of all the requests under way. Past it, senders are asked to come back. */
  bytesInFlight: 48 * 2 ** 20,
  /** The time-out to give ingest's pool. */
  databaseSeconds: 8,
  retryAfterSeconds: 2,
} as const;

/** What a request costs before any of its body, so that many tiny ones meet the limit too. */
const BYTES_PER_REQUEST = 16 * 1024;

export interface IngestOptions {
  db: Database;
  retention: Retention;
  log: { error: (details: object, message: string) => void };
}

export type IngestHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function answer(response: ServerResponse, status: number, body: object): void {
  const json = JSON.stringify(body);
  response.writeHead(status, { "content-type": "application/json", "content-length": Buffer.byteLength(json) });
  response.end(json);
}

/** `POST /api/v1/events`. It answers in front of Next, whose routing would cost more than storing an event. */
export function createIngestHandler({ db, retention, log }: IngestOptions): IngestHandler {
  const refusals = new RefusalLog(db);
  const ingester = new Ingester(db, retention, refusals);
  const budget = new ParseBudget();
  let bytesInFlight = 0;

  async function ingest(request: IncomingMessage): Promise<IngestResult> {
    let held = 0;
    const hold = (bytes: number): void => {
      if (bytesInFlight + bytes > INGEST_LIMITS.bytesInFlight) {
        const limit = `${INGEST_LIMITS.bytesInFlight / 2 ** 20} MiB`;
        throw refusal("overloaded", `The limit of ${limit} of events awaiting a commit is reached. Send again.`);
      }
      bytesInFlight += bytes;
      held += bytes;
    };
    try {
      hold(BYTES_PER_REQUEST);
      const key = await authenticateKey(db, request.headers.authorization);
      if (!key) throw refusal("unauthorized", "Send a valid key as `Authorization: Bearer KEY`.");
      if (!hasScope(key.scope, "ingest")) throw refusal("forbidden", "This key lacks the `ingest` scope.");
      if (isDiskFull()) throw refusal("disk_full", `${DISK_TEXTS.disk_full.message} ${DISK_TEXTS.disk_full.remedy}`);
      const body = await readBody(request, hold);
      return await budget.spend(body.length, () =>
        ingester.ingest(parseBatch(decodeBody(body), request.headers["content-type"]), key),
      );
    } finally {
      bytesInFlight -= held;
    }
  }

  // Whatever kept a batch from its commit, the sender must keep it and try again.
  function asRefusal(error: unknown): ApiError<RequestRefusal> {
    if (isRefusal(error)) return error;
    const { code, message } = databaseCause(error);
    log.error({ code, cause: message }, "A batch could not be stored");
    return refusal("database_unavailable", `${describeOutage(error)} Send the batch again.`);
  }

  return async (request, response) => {
    try {
      answer(response, 200, await ingest(request));
    } catch (error) {
      const { status, code, message } = asRefusal(error);
      refusals.add(code);
      if (isTemporary(code)) response.setHeader("retry-after", INGEST_LIMITS.retryAfterSeconds);
      // Discards the rest of the body: a sender that is still writing would not read the answer.
      request.resume();
      answer(response, status, { error: { code, message } });
    }
  };
}
