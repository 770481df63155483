import { asObject, asString, type JsonObject } from "@/sdk/json";
import { type Content, refused, skipped } from "../record";
import { isMessageUrl, NOT_A_MESSAGE_CALL, readCaptureLine } from "./capture";
import type { Format } from "./format";

/** claude-trace writes the whole HTTP request where a capture has its body. */
function matches({ request }: JsonObject): boolean {
  const { url, method } = asObject(request);
  return typeof url === "string" && typeof method === "string";
}

function read(line: JsonObject): Content {
  const { method, url, timestamp, headers, body } = asObject(line.request);
  if (asString(method)?.toUpperCase() !== "POST" || !isMessageUrl(String(url))) return NOT_A_MESSAGE_CALL;
  if (line.response == null) return skipped("a request that was still open when the log ended");
  const response = asObject(line.response);
  if (response.status_code == null) return refused("the entry has no `response.status_code`");
  const answer = response.body ?? response.body_raw;
  // claude-trace logs no body when a stream breaks off, as it does whenever the user presses Esc.
  if (Number(response.status_code) === 200 && answer == null)
    return skipped("an interrupted call, whose answer was not logged");
  return readCaptureLine({
    time: timestamp,
    url,
    request: body,
    request_headers: headers,
    status: response.status_code,
    response: answer,
    response_headers: response.headers,
  });
}

export const claudeTrace: Format = { matches, read };
