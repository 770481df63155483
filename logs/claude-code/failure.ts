import { asNumber, asObject, type JsonObject } from "@/sdk/json";
import { classifyError } from "@/sdk/read/error";
import { textOf } from "./line";

export interface Failure {
  status: number;
  errorText: string;
  requestId: unknown;
}

function errorStatus(value: unknown): number | undefined {
  const status = asNumber(value) ?? 0;
  return Number.isInteger(status) && status >= 400 && status <= 599 ? status : undefined;
}

/** Claude Code marks some notices of its own as errors too. Only a status, or the API's own words, show an attempt. */
function shownError(line: JsonObject): Failure | undefined {
  const errorText = textOf(asObject(line.message));
  const status =
    errorStatus(line.apiErrorStatus ?? line.api_error_status) ??
    errorStatus(Number(/^API Error[^{:]{0,100}: (\d{3})\b/.exec(errorText)?.[1])) ??
    (classifyError(errorText).kind === "other" ? undefined : 400);
  const requestId = line.requestId ?? /"request_id": ?"(\w+)"/.exec(errorText)?.[1];
  return status === undefined ? undefined : { status, errorText, requestId };
}

function retriedError(line: JsonObject): Failure {
  const error = asObject(line.error);
  return {
    status: errorStatus(error.status ?? line.error_status) ?? 0,
    errorText: JSON.stringify(error),
    requestId: error.requestId ?? error.requestID,
  };
}

/** The failed attempt that a line records: an error that was shown in place of an answer, or one that was retried. */
export function failureIn(line: JsonObject): Failure | undefined {
  if (line.type === "assistant" && (line.isApiErrorMessage === true || line.error)) return shownError(line);
  const wasRetried = line.type === "system" && (line.subtype === "api_error" || line.subtype === "api_retry");
  return wasRetried ? retriedError(line) : undefined;
}
