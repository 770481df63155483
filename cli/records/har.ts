import { asArray, asObject, asString, type JsonObject } from "@/sdk/json";
import { messageEndpoint } from "@/sdk/read/endpoint";
import { NOT_A_MESSAGE_CALL, readCaptureLine } from "./capture";
import { type Content, refused } from "./record";

function bodyOf({ text, encoding }: JsonObject): Buffer | string | undefined {
  if (typeof text !== "string" || text === "") return undefined;
  return encoding === "base64" ? Buffer.from(text, "base64") : text;
}

export function readHarEntry(entry: JsonObject): Content {
  const request = asObject(entry.request);
  const response = asObject(entry.response);
  const url = asString(request.url);
  if (url === undefined) return refused("the entry has no `request.url`");
  if (asString(request.method)?.toUpperCase() !== "POST" || !messageEndpoint(url)) return NOT_A_MESSAGE_CALL;
  // Tools write 0 or -1 for a request that got no answer.
  const status = response.status === -1 ? 0 : (response.status ?? 0);
  const body = bodyOf(asObject(response.content));
  // Without its body, a 200 or a binding 400 would be counted as a failure.
  if (body === undefined && (status === 200 || status === 400)) {
    return refused("the response's body was not saved; export the HAR file with content");
  }
  const headers = asArray(response.headers).map(asObject);
  return readCaptureLine({
    time: entry.startedDateTime,
    url,
    request: bodyOf(asObject(request.postData))?.toString() ?? {},
    status,
    response: body,
    response_headers: Object.fromEntries(headers.map(({ name, value }) => [asString(name), value])),
  });
}
