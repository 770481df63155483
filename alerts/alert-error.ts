/** A refusal that the API passes on as it is. */
export class AlertError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function notFound(thing: string): AlertError {
  return new AlertError(404, "not_found", `No ${thing} has this id.`);
}
