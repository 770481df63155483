/** Well-known formats that are not read. Some look enough like one that is to be mistaken for it. */

import { asObject, isObject, type JsonObject } from "@/sdk/json";
import { refused } from "../record";
import type { Format } from "./format";

const USE_HOOK = "Add the hook to the application, or run it through `bindwatch proxy`";
const REWRITES = "does not keep the bodies that the API saw";

function unsupported(reason: string, matches: Format["matches"]): Format {
  return { matches, read: () => refused(reason) };
}

const has = (record: JsonObject, ...names: string[]): boolean => names.every((name) => name in record);
const typeIs = ({ type }: JsonObject, pattern: RegExp): boolean => typeof type === "string" && pattern.test(type);

export const UNSUPPORTED: Format[] = [
  unsupported(
    `a Langfuse export, which ${REWRITES}. ${USE_HOOK}`,
    (record) =>
      (typeIs(record, /^[A-Z]+$/) && (has(record, "traceId") || has(record, "trace_id"))) ||
      has(record, "observations", "id"),
  ),
  unsupported(`a LangSmith run, which ${REWRITES}. ${USE_HOOK}`, (record) => has(record, "run_type", "inputs")),
  unsupported(
    `a LangChain message history, which has no requests. ${USE_HOOK}`,
    (record) =>
      has(record, "lc", "kwargs") ||
      has(record, "additional_kwargs") ||
      has(asObject(record.data), "additional_kwargs") ||
      typeIs(record, /^(?:human|ai)$/),
  ),
  unsupported(
    `a Codex session, which has no requests. If Codex calls Claude, run it through \`bindwatch proxy\``,
    (record) => (has(record, "type") && isObject(record.payload)) || typeIs(record, /^(?:thread|turn|item)\.\w+$/),
  ),
  unsupported(
    "a Cline or Roo Code task, which has no requests. Set its base URL to that of `bindwatch proxy`",
    (record) => has(record, "ts") && (typeIs(record, /^(?:say|ask)$/) || has(record, "role")),
  ),
  unsupported(
    `an OpenTelemetry export, which ${REWRITES}. ${USE_HOOK}`,
    (record) => has(record, "resourceSpans") || has(record, "resourceLogs") || has(record, "context", "attributes"),
  ),
  unsupported(
    "a CloudTrail log, which has no bodies. Turn on Bedrock's model invocation logging, and read that log",
    (record) => has(record, "Records") || has(record, "eventSource", "eventName"),
  ),
  unsupported(
    "a row of LiteLLM's spend logs, which cuts long bodies short. Read the payloads of a logging callback such as s3_v2",
    (record) => has(record, "request_id", "call_type", "spend"),
  ),
  unsupported(
    "a request, or a list of messages, without its response. Write each call as {request, status, response}",
    (record) =>
      !has(record, "type") && (has(record, "messages") || (has(record, "role", "content") && !has(record, "id"))),
  ),
];
