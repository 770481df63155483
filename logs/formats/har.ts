import { asArray, asObject, asString, type JsonObject } from "@/sdk/json";
import { type Content, refused } from "../record";
import { isMessageUrl, NOT_A_MESSAGE_CALL, readCaptureLine } from "./capture";
import type { Format } from "./format";

function bodyOf({ text, encoding }: JsonObject): Buffer | string | undefined {
  if (typeof text !== "string" || text === "") return undefined;
  return encoding === "base64" ? Buffer.from(text, "base64") : text;
}

function headersOf({ headers }: JsonObject): JsonObject {
  const byName = new Map<string | undefined, string>();
  for (const { name, value } of asArray(headers).map(asObject)) {
    const earlier = byName.get(asString(name));
    if (typeof value === "string") byName.set(asString(name), earlier ? `${earlier}, ${value}` : value);
  }
  return Object.fromEntries(byName);
}

function read(entry: JsonObject): Content {
  const request = asObject(entry.request);
  const response = asObject(entry.response);
  const url = asString(request.url);
  if (url === undefined) return refused("the entry has no `request.url`");
  if (asString(request.method)?.toUpperCase() !== "POST" || !isMessageUrl(url)) return NOT_A_MESSAGE_CALL;
  if (response.status == null) return refused("the entry has no `response.status`");
  // Tools write 0 or -1 for a request that got no answer.
  const status = response.status === -1 ? 0 : response.status;
  return readCaptureLine({
    time: entry.startedDateTime,
    url,
    request: bodyOf(asObject(request.postData))?.toString() ?? {},
    status,
    response: bodyOf(asObject(response.content)),
    response_headers: headersOf(response),
    request_headers: headersOf(request),
  });
}

export const har: Format = {
  matches: (record) => "startedDateTime" in record || Array.isArray(asObject(record.request).headers),
  read,
};
