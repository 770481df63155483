import { z } from "zod";
import { eventSchema, senderSchema } from "@/ingest/event-schema";
import { type IngestResult, WIRE_LIMITS } from "@/sdk/event";
import type { Declaration } from "../core/operation";

const events = z.array(eventSchema).max(WIRE_LIMITS.batchEvents);

const ingestResult: z.ZodType<IngestResult> = z.object({
  accepted: z.int(),
  duplicates: z.int(),
  rejected: z.array(z.object({ index: z.int(), error: z.string() })),
  resend: z.array(z.int()).optional().describe("The events to send again, because their outline's base is not known"),
});

/** It has no handler here: `ingest/` answers it in front of Next, with a pool of its own. */
export const postEvents = {
  route: "POST /api/v1/events",
  scope: "ingest",
  summary: "Send events",
  description:
    "Answers after the commit. A bad event is rejected alone, and a resent one counts once. `Content-Encoding: gzip` is taken.",
  body: z.union([z.object({ events, sender: senderSchema.nullish() }), events, eventSchema]),
  otherBodies: { "application/x-ndjson": z.string().describe("One event on each line") },
  result: ingestResult,
} as const satisfies Declaration;
