import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { WIRE_LIMITS } from "../../../sdk/event";
import type { Server } from "../../support/server";

/** Posts events, each with an id, a time of now and a model unless it has its own. */
export async function send(server: Server, events: object[], shared: object = {}) {
  const time = new Date().toISOString();
  const whole = events.map((event) => ({
    id: `msg_${randomUUID()}`,
    time,
    model: "claude-fable-5-1",
    ...shared,
    ...event,
  }));
  for (let start = 0; start < whole.length; start += WIRE_LIMITS.batchEvents) {
    const batch = whole.slice(start, start + WIRE_LIMITS.batchEvents);
    const response = await server.api("/api/v1/events", { json: batch });
    expect(await response.json()).toEqual({ accepted: batch.length, duplicates: 0, rejected: [] });
  }
}
