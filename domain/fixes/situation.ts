import { z } from "zod";
import type { CallRecord } from "../calls/record";
import type { Outcome } from "../causes/causes";

/** The API's features that a fix may use. Some platforms and models lack each, and a running thread can gain none. */
export const FEATURES = ["system_messages", "clear_at", "tool_changes", "compaction", "context_editing"] as const;
export type Feature = (typeof FEATURES)[number];

/** Only what is documented for every model there. Any other host, such as a gateway or Bedrock's runtime, has none. */
const PLATFORMS: [host: RegExp, features: readonly Feature[]][] = [
  [/^api\.anthropic\.com$/, FEATURES],
  [/aiplatform\.(?:\w+\.rep\.)?googleapis\.com$/, ["system_messages", "tool_changes", "compaction"]],
  [/\.services\.ai\.azure\.com$/, ["system_messages", "tool_changes", "compaction"]],
  [/^bedrock-mantle\./, ["system_messages", "tool_changes"]],
];

/** A model that reports a mismatch preserves thinking, and every such model takes these features. */
const FROM_CHECKING_MODEL: readonly Outcome[] = ["rejected", "dropped", "allowed"];

/** What a fix must suit. */
export const situationSchema = z.object({
  framework: z.object({ name: z.string(), version: z.string().optional() }).optional(),
  features: z.array(z.enum(FEATURES)).optional().describe("What the call's platform and model are known to offer"),
});
export type Situation = z.output<typeof situationSchema>;

export const adviceSchema = z.object({
  now: z.string().nullable().describe("What to do now. Null where there are no 400s to end"),
  situation: situationSchema,
});

export function situationOf(call: Pick<CallRecord, "framework" | "route" | "thread">, outcome: Outcome): Situation {
  const offered = PLATFORMS.find(([host]) => host.test(call.route))?.[1] ?? [];
  const mayUse = !call.thread && FROM_CHECKING_MODEL.includes(outcome);
  return { framework: call.framework, features: mayUse ? [...offered] : [] };
}
