/** A call through a gateway may be reported by a second hook behind it, and must still count once. */

import type { CallEvent } from "../event";

/** On each answer that the proxy, or the Python hook as a transport, has reported. */
export const REPORTED_HEADER = "x-bindwatch-reported";

/** In the API's error, as a gateway quotes it inside its own. */
const QUOTED_REQUEST_ID = /\\"request_id\\+": ?\\+"(req_\w{1,100})/;

/** LiteLLM gives a chat answer an id of its own, so the server could not match the two. It passes the header on. */
export function isReportedBehind(headers: object): boolean {
  return `llm_provider-${REPORTED_HEADER}` in headers;
}

/** Where both hooks know the API's id, `relayed` has the server match their events by that alone. */
export function relayedFields(event: CallEvent, headers: object, errorText = ""): { id?: string; relayed?: true } {
  const id = event.request_id ? undefined : QUOTED_REQUEST_ID.exec(errorText)?.[1];
  if (id) return { id, relayed: true };
  const isPassedOn = "x-litellm-call-id" in headers && event.id.startsWith("msg_");
  return isPassedOn || REPORTED_HEADER in headers ? { relayed: true } : {};
}
