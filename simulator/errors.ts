import type { Settings } from "./settings";

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 400,
    readonly code?: string,
  ) {
    super(message);
  }

  body(style: Settings["errorStyle"], requestId: string): object {
    if (style === "flat") return { message: this.message };
    const error = {
      type: ERROR_TYPES[this.status] ?? "api_error",
      message: this.message,
      ...(this.code && { details: { error_code: this.code } }),
    };
    const body = { type: "error", error, request_id: requestId };
    if (style === "api") return body;
    return { error: { code: this.status, message: `Upstream error: ${JSON.stringify(body).replaceAll("`", "")}` } };
  }
}

export function invalidSignature(path: string, type = "thinking"): string {
  if (type === "redacted_thinking") return `${path}: Invalid \`data\` in \`redacted_thinking\` block`;
  return `${path}: Invalid \`signature\` in \`thinking\` block`;
}
