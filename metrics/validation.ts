import type { z } from "zod";

/** The first thing wrong, as `field: problem`. */
export function describeInvalid(error: z.ZodError): string {
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  const problem = message.replace(/^Invalid (input|option): /, "");
  return path.length > 0 ? `${path.join(".")}: ${problem}` : problem;
}
