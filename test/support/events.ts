import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createKey } from "@/auth/keys";
import { newCall } from "@/db/calls/new-call";
import { storeCalls } from "@/db/calls/store-calls";
import type { Database } from "@/db/client";
import { retentionFromEnv } from "@/db/retention/periods";
import { createIngestHandler } from "@/ingest/handler";
import { parseEvent } from "@/ingest/parse-event";

export function event(fields: object = {}): any {
  return { id: `msg_${randomUUID()}`, time: new Date().toISOString(), model: "claude-fable-5-1", ...fields };
}

export function entry(type = "thinking_dropped", reason = "prefix_binding_mismatch") {
  return { type, path: "messages.1.content.0", reason };
}

/** Stores events at any time, without HTTP or the checks on their age. */
export function storeEvents(db: Database, events: unknown[]) {
  return storeCalls(
    db,
    events.map((raw) => {
      const parsed = parseEvent(raw);
      if ("error" in parsed) throw new Error(parsed.error);
      return newCall(parsed);
    }),
  );
}

/** The real ingest handler on loopback, without Next. */
export async function startIngest(db: Database, retention = retentionFromEnv({})) {
  const errors: object[] = [];
  const server = createServer(
    createIngestHandler({ db, retention, log: { error: (details) => errors.push(details) } }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { key } = await createKey(db, { name: "test", scope: "ingest" });

  async function post(body: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(`${url}/api/v1/events`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json", ...headers },
      body: typeof body === "string" || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: (await response.json()) as any };
  }
  return { url, key, post, errors, close: () => void server.close().closeAllConnections() };
}
