import { parseTime, TIME_FORMATS } from "@/metrics/time";
import { asObject, isObject, type JsonObject, parseJson, withoutNulls } from "@/sdk/json";
import { messageEndpoint } from "@/sdk/read/endpoint";
import { wireLabels } from "@/sdk/text";
import { type Content, refused } from "./record";

export const NOT_A_MESSAGE_CALL: Content = { kind: "skipped", reason: "not a call that creates a message" };
export const BAD_TIME = `the time must be ${TIME_FORMATS}`;

export function readTime(value: unknown): number | undefined {
  return typeof value === "string" || typeof value === "number" ? parseTime(value) : undefined;
}

function isStatus(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && (value === 0 || (value >= 100 && value <= 599));
}

export function readCaptureLine(line: JsonObject): Content {
  const { url, request: sent, response, status = 200, time: stamp, ...rest } = withoutNulls(line);
  if (url !== undefined && typeof url !== "string") return refused("`url` must be text");
  // The base lets a bare path, such as /v1/messages, through.
  if (url && !messageEndpoint(URL.canParse(url) ? url : `http://host/${url}`)) return NOT_A_MESSAGE_CALL;
  const request = typeof sent === "string" ? parseJson(sent) : sent;
  if (!isObject(request)) return refused("`request` must be the request's JSON body");
  if (!isStatus(status)) return refused("`status` must be an HTTP status as a number, or 0 when nothing came");
  if (response === undefined && line.status == null) return refused("it has neither `response` nor `status`");
  const time = readTime(stamp);
  if (stamp !== undefined && time === undefined) return refused(BAD_TIME);
  const exchange = {
    url,
    request,
    status,
    response,
    response_headers: asObject(rest.response_headers),
    streamed: rest.streamed === true,
    cut_off: rest.cut_off === true,
  };
  return { kind: "exchange", exchange, time, labels: wireLabels(rest) };
}
