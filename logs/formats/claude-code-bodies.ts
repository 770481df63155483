/** A line of `index.jsonl`, in the folder that Claude Code fills under `OTEL_LOG_RAW_API_BODIES=file:DIR`. */

import { asArray, asObject, isObject, type JsonObject } from "@/sdk/json";
import type { ReadBody } from "../files/body-files";
import { type Content, refused } from "../record";
import { readCaptureLine } from "./capture";
import type { Format } from "./format";

function read(line: JsonObject, readBody: ReadBody): Content {
  const [request, response] = [readBody(String(line.request_file)), readBody(String(line.response_file))];
  if (!isObject(response)) return refused("the file that `response_file` names is missing, or is not JSON");
  // All thinking text is replaced by one word. Only the display setting can tell that there was none.
  const { display } = asObject(asObject(request).thinking);
  const blocks = asArray(response.content).map(asObject);
  const content = blocks.map((block) => (block.type === "thinking" ? { ...block, thinking: "" } : block));
  const record = readCaptureLine({
    time: line.timestamp,
    request: request ?? {},
    request_headers: { "x-claude-code-session-id": line.session_id, "anthropic-beta": asObject(request).betas },
    response: { ...response, content },
    response_headers: { "request-id": line.request_id },
  });
  const hidesContent = display !== "omitted" && blocks.some(({ type }) => type === "thinking");
  return record.kind === "exchange" ? { ...record, recorded: "part", hidesContent } : record;
}

export const claudeCodeBodies: Format = {
  matches: (record) => "request_file" in record && "response_file" in record,
  read,
};
