import type { CallEvent } from "../event";
import { asObject } from "../json";
import { wireText } from "../text";

/** Only a bare word is taken from the unpublished diagnosis header, whatever else it comes to hold. */
function mismatchHint(header: string): string | undefined {
  const word = (key: string): string | undefined =>
    new RegExp(`(?:^|;)\\s*${key}=(\\w{1,64})\\s*(?:;|$)`).exec(header)?.[1];
  return word("pattern") ?? word("kind");
}

export function headerFields(headers: unknown): Pick<CallEvent, "request_id" | "organization_id" | "mismatch_hint"> {
  const byName = new Map(Object.entries(asObject(headers)).map(([name, value]) => [name.toLowerCase(), value]));
  const diagnosis = byName.get("anthropic-thinking-prefix-mismatch");
  return {
    request_id: wireText(byName.get("request-id") ?? byName.get("x-amzn-requestid")),
    organization_id: wireText(byName.get("anthropic-organization-id")),
    mismatch_hint: typeof diagnosis === "string" ? mismatchHint(diagnosis) : undefined,
  };
}
