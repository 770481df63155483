/** The hook's one change to a request: asking the API to report dropped thinking. */

import { asArray, asObject, type JsonObject } from "../json";
import { classifyError } from "../read/error";
import type { Attempt } from "./attempt";
import type { Call, WireRequest } from "./call";

export const REPORTING_BETA = "thinking-binding-controls-2026-08-01";

const BETA_HEADER = "anthropic-beta";
const RESPONSE_PATH = "/input_transformations";
/** Converse's own limit on `additionalModelResponseFieldPaths`. */
const MAX_RESPONSE_PATHS = 10;

/** The body's list of betas. Where there is one, Bedrock's client ignores the header. */
function bodyBetas(call: Call): unknown {
  return call.endpoint.dialect === "converse"
    ? asObject(call.json.additionalModelRequestFields).anthropic_beta
    : call.field("anthropic_beta");
}

function lacksResponsePath(call: Call): boolean {
  const paths = call.endpoint.dialect === "converse" && asArray(call.json.additionalModelResponseFieldPaths);
  return paths && !paths.includes(RESPONSE_PATH);
}

export function hasBeta(call: Call): boolean {
  const betas = bodyBetas(call) ?? call.request.headers.get(BETA_HEADER) ?? "";
  return String(betas).includes(REPORTING_BETA) && !lacksResponsePath(call);
}

export function isSigned({ url, headers }: WireRequest): boolean {
  return (
    /^AWS4-/.test(headers.get("authorization") ?? "") || headers.has("signature") || /[?&]X-Amz-Signature=/.test(url)
  );
}

function appended(list: unknown, item: string): unknown[] {
  return [...new Set([...asArray(list), item])];
}

function bodyWithBeta(call: Call): JsonObject | undefined {
  const { json } = call;
  const betas = bodyBetas(call) ?? [];
  if (!Array.isArray(betas)) return undefined;
  const anthropic_beta = appended(betas, REPORTING_BETA);
  if (call.endpoint.dialect !== "converse") return { ...json, anthropic_beta };
  const paths = appended(json.additionalModelResponseFieldPaths, RESPONSE_PATH);
  if (paths.length > MAX_RESPONSE_PATHS) return undefined;
  return {
    ...json,
    additionalModelRequestFields: { ...asObject(json.additionalModelRequestFields), anthropic_beta },
    additionalModelResponseFieldPaths: paths,
  };
}

/** A copy of the request with the beta, or `undefined` where adding it could change anything else. */
export function withBeta(call: Call): WireRequest | undefined {
  const { request, endpoint } = call;
  // A compressed body could hide a `thread`.
  if (!/^\s*\{/.test(request.body)) return undefined;
  const headers = new Headers(request.headers);
  if ((endpoint.dialect === "messages" || endpoint.dialect === "vertex") && !bodyBetas(call)) {
    const present = headers.get(BETA_HEADER);
    headers.set(BETA_HEADER, present ? `${present},${REPORTING_BETA}` : REPORTING_BETA);
    return { ...request, headers };
  }
  // Writing the JSON again must lose nothing, such as the digits of a 64-bit number.
  const json = JSON.stringify(call.json) === request.body && bodyWithBeta(call);
  if (!json) return undefined;
  const body = JSON.stringify(json);
  if (headers.has("content-length")) headers.set("content-length", String(Buffer.byteLength(body)));
  return { ...request, headers, body };
}

/** Gateways refuse in words of their own, so any client error that names the beta counts, unless it is a known one. */
export async function refusedBeta(attempt: Attempt): Promise<boolean> {
  const text = await attempt.errorText();
  if (!text) return false;
  const { kind } = classifyError(text);
  const mayBeRefusal = kind === "other" && attempt.status < 500 && attempt.status !== 429;
  return kind === "beta_refused" || (mayBeRefusal && text.includes(REPORTING_BETA));
}

/** Whether an attempt got as far as the model, or as the checks on its thinking. */
export async function passedBetaCheck(attempt: Attempt): Promise<boolean> {
  if (attempt.status < 400) return attempt.status >= 200;
  const { kind } = classifyError(await attempt.errorText());
  return kind !== "other" && kind !== "beta_refused";
}
