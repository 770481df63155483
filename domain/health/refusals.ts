/** Why ingest refuses one event of a batch. */
export const EVENT_REFUSALS = {
  invalid_event: "A field is missing or cannot be read.",
  event_too_large: "An event is past a limit on blocks, entries or nesting.",
  time_too_old: "The time is older than the retention of calls.",
  time_in_future: "The time is more than an hour ahead.",
  wrong_environment: "The key is bound to another environment.",
  outside_limit: "The key is limited to other services or accounts.",
} as const;
export type EventRefusal = keyof typeof EVENT_REFUSALS;

/** Why ingest refuses a whole request. Each word is also the answer's error code. */
export const REQUEST_REFUSALS = {
  unreadable: "The body is not JSON, JSON Lines or gzip.",
  unauthorized: "The key is missing, wrong or revoked.",
  forbidden: "The key may not send events.",
  too_large: "The batch is past the limit on events or bytes.",
  overloaded: "More was sent than the database could take.",
  database_unavailable: "The database could not be written to.",
  disk_full: "The database's disk had no room left.",
} as const;
export type RequestRefusal = keyof typeof REQUEST_REFUSALS;
