import type { z } from "zod";

const UNITS: Record<string, string> = { string: " characters", array: " entries" };

/** Zod words its limits for programmers, and forms show these messages too. A schema's own message is kept. */
function problemOf(issue: z.core.$ZodIssue): string {
  const { message } = issue;
  if (issue.code === "too_small" && message.startsWith("Too small")) {
    const unit = UNITS[issue.origin];
    if (unit) return issue.minimum === 1 ? "must not be empty" : `must have at least ${issue.minimum}${unit}`;
    return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}`;
  }
  if (issue.code === "too_big" && message.startsWith("Too big")) {
    const unit = UNITS[issue.origin];
    return `must ${unit ? "have" : "be"} ${issue.inclusive ? "at most" : "under"} ${issue.maximum}${unit ?? ""}`;
  }
  if (message === "Invalid email address") return "must be an email address";
  if (message.endsWith("received undefined")) return "is required";
  return message.replace(/^Invalid (input|option): /, "");
}

/** The first thing wrong, as `field: problem`. */
export function describeInvalid(error: z.ZodError): string {
  const [issue] = error.issues as [z.core.$ZodIssue];
  const [{ path }, problem] = [issue, problemOf(issue)];
  return path.length > 0 ? `${path.join(".")}: ${problem}` : problem;
}

/** A refusal whose message is meant for whoever asked. The server throws it, and the browser receives it. */
export class ApiError<Code extends string = string> extends Error {
  /** In the browser, `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    readonly code: Code,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

export function notFound(thing: string): ApiError {
  return new ApiError(404, "not_found", `No ${thing} has this id.`);
}
