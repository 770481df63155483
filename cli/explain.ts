import { DrizzleQueryError } from "drizzle-orm/errors";

/** An error as one line. A failed query's own message is left out, because it lists the query's parameters. */
export function explain(error: unknown): string {
  if (error instanceof DrizzleQueryError) return explain(error.cause);
  if (error instanceof AggregateError && !error.message) return explain(error.errors[0]);
  return (error instanceof Error ? error.message : String(error)).replace(/\s*\n\s*/g, " ");
}
