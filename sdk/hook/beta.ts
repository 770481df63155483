/** The hook's change to a healthy request: asking the API to report dropped thinking. */

import { asArray, isObject } from "../json";
import { classifyError } from "../read/error";
import type { Attempt } from "./attempt";
import { type Call, type WireRequest, withBody } from "./call";
import { withFields } from "./json-text";

export const REPORTING_BETA = "thinking-binding-controls-2026-08-01";

const BETA_HEADER = "anthropic-beta";
const RESPONSE_PATH = "/input_transformations";
/** Converse's own limit on `additionalModelResponseFieldPaths`. */
const MAX_RESPONSE_PATHS = 10;

/** Under these betas, a refusal can carry a `fallback_credit_token`. */
const CREDIT_BETA = /fallback-credit-|server-side-fallback-/;
/** No request is refused with these because of a beta. */
const OTHER_CLIENT_ERRORS = new Set([401, 408, 429]);

/** Where the body has a list of betas, Bedrock's client ignores the header. */
function betasOf({ fields, request }: Call): string {
  return String(fields.anthropic_beta ?? request.headers.get(BETA_HEADER) ?? "");
}

function responsePaths({ parsed }: Call): unknown[] {
  return asArray(parsed?.value.additionalModelResponseFieldPaths);
}

/** Converse gives the report only when asked. A count has no such field. */
function needsResponsePath({ endpoint }: Call): boolean {
  return endpoint.dialect === "converse" && !endpoint.countsTokens;
}

export function hasBeta(call: Call): boolean {
  const getsReport = !needsResponsePath(call) || responsePaths(call).includes(RESPONSE_PATH);
  return getsReport && betasOf(call).includes(REPORTING_BETA);
}

/**
 * A thread keeps the betas that it was created with, and a token those of the request that earned it. The next request
 * may come from a process without the hook, so even one that could only earn a token is left as it is.
 */
export function hasFixedBetas(call: Call): boolean {
  const { thread, resumption, fallback_credit_token } = call.fields;
  const mayResume = isObject(resumption) && resumption.type !== "disabled";
  return Boolean(thread || mayResume || fallback_credit_token) || CREDIT_BETA.test(betasOf(call));
}

export function isSigned({ url, headers }: WireRequest): boolean {
  return (
    /^AWS4-/.test(headers.get("authorization") ?? "") || headers.has("signature") || /[?&]X-Amz-Signature=/.test(url)
  );
}

function appended(list: unknown, item: string): unknown[] {
  return [...new Set([...asArray(list), item])];
}

function bodyWithBeta(call: Call): string | undefined {
  const { parsed, request, fields } = call;
  const betas = fields.anthropic_beta ?? [];
  if (!parsed || !Array.isArray(betas)) return undefined;
  const changes = call.changesToSet({ anthropic_beta: JSON.stringify(appended(betas, REPORTING_BETA)) });
  if (!needsResponsePath(call)) return withFields(request.body, changes, parsed);
  const paths = appended(responsePaths(call), RESPONSE_PATH);
  if (paths.length > MAX_RESPONSE_PATHS) return undefined;
  return withFields(request.body, { ...changes, additionalModelResponseFieldPaths: JSON.stringify(paths) }, parsed);
}

/** A copy of the request with the beta, or `undefined` where adding it could change anything else. */
export function withBeta(call: Call): WireRequest | undefined {
  const { request } = call;
  // A compressed body could hide a `thread`.
  if (!/^\s*\{/.test(request.body)) return undefined;
  if (!call.isBedrock && !call.fields.anthropic_beta) {
    const headers = new Headers(request.headers);
    const present = headers.get(BETA_HEADER);
    headers.set(BETA_HEADER, present ? `${present},${REPORTING_BETA}` : REPORTING_BETA);
    return { ...request, headers };
  }
  const body = bodyWithBeta(call);
  return body ? withBody(request, body) : undefined;
}

/** Only these answers are held until their body has come. */
function mayBeRefusal({ status }: Attempt): boolean {
  return status >= 400 && status < 500 && !OTHER_CLIENT_ERRORS.has(status);
}

/** Gateways refuse in words of their own, so any client error that names the beta counts, unless it is a known one. */
export async function refusedBeta(attempt: Attempt): Promise<boolean> {
  if (!mayBeRefusal(attempt)) return false;
  const text = await attempt.errorText();
  const { kind } = classifyError(text);
  return kind === "beta_refused" || (kind === "other" && text.includes(REPORTING_BETA));
}

/** Whether an attempt got as far as the model, or as the checks on its thinking. */
export async function passedBetaCheck(attempt: Attempt): Promise<boolean> {
  if (!mayBeRefusal(attempt)) return attempt.status >= 200 && attempt.status < 400;
  const { kind } = classifyError(await attempt.errorText());
  return kind !== "other" && kind !== "beta_refused";
}
