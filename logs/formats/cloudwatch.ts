import { asObject } from "@/sdk/json";

/** The logged line inside a CloudWatch log event, or inside a row of Logs Insights. Undefined for any other value. */
export function messageInCloudWatch(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asObject).find(({ field }) => field === "@message")?.value;
  const event = asObject(value);
  const isLogEvent = typeof event.timestamp === "number" && typeof event.message === "string" && !("type" in event);
  return isLogEvent ? event.message : event["@message"];
}
