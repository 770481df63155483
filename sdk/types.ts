/** The package's public types. This file imports nothing, because the build ships it as the declaration file. */

export type LabelValue = string | number | null | undefined;

/** Text of up to 200 characters each; longer text is clipped. */
export interface LabelValues {
  /** A customer or an API organisation. Defaults to the response's `anthropic-organization-id`. */
  account?: LabelValue;
  service?: LabelValue;
  release?: LabelValue;
  environment?: LabelValue;
  /** The way to the model. Defaults to the host that was called. */
  route?: LabelValue;
  /** Optional: conversations are also linked without it. */
  conversation?: LabelValue;
}

/** What `withLabels` takes. */
export interface CallLabels extends LabelValues {
  /** Your id for the person whom the call serves. Calls can be searched and erased by it. */
  user?: LabelValue;
  /** Defaults to the trace of the active OpenTelemetry span, or else of the request's `traceparent` header. */
  traceId?: LabelValue;
  /**
   * What the call answers. It is read from the request, but only you know that text after a tool result is a person's:
   * say so with `interjection`. The rest of a tool loop that the call begins does not inherit it.
   * `helper` marks a call that is no turn of its conversation, such as one for a title.
   */
  trigger?: "user" | "tool" | "mixed" | "interjection" | "helper" | null;
}

export interface PrivacyOptions {
  /** `false` sends no history outline, and so gives up the diagnosis. */
  outline?: boolean;
  /** Keys the outline's digests; every sender needs the same one. Defaults to `BINDWATCH_DIGEST_SECRET`. */
  digestSecret?: string;
  /** `false` withholds the names of tools. */
  toolNames?: boolean;
}

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The labels given here are the defaults of every call; `withLabels` overrides them. */
export interface MonitorOptions extends LabelValues, PrivacyOptions {
  /** The Bindwatch server. Defaults to `BINDWATCH_URL`. */
  url?: string;
  /** A key with the `ingest` scope. Defaults to `BINDWATCH_KEY`. */
  key?: string;
  /** The function that `monitor.fetch` wraps. Defaults to the global `fetch`. */
  fetch?: Fetch;
  /** `false` leaves every request as it is. The API then reports no mismatches unless you send the beta yourself. */
  reportingBeta?: boolean;
  /**
   * Sends a request that the API refuses over its thinking once more, mended, and mends that conversation's later
   * requests before they go. The model then goes without that thinking. Defaults to whether `BINDWATCH_RESCUE` is 1.
   */
  rescue?: boolean;
  /** Appends each attempt, with its prompt and output, to this local file, for `bindwatch check`. */
  captureFile?: string;
  /** Logs every batch exactly as it is sent. Without a server, logs what would be sent. */
  debug?: boolean;
  /** Takes warnings and debug output. Defaults to `console.warn`. */
  log?: (line: string) => void;
  /** Called during each call with a promise of its event's delivery. Defaults to the serverless host's own. */
  waitUntil?: (delivered: Promise<unknown>) => void;
  /** `false` leaves `SIGTERM` and `SIGINT` alone, so that they end the process with its last calls undelivered. */
  flushOnSigterm?: boolean;
  /** The most that undelivered events may occupy. Defaults to 16 MiB. */
  maxQueueBytes?: number;
  /** How long `flush` waits for a server that takes nothing. Defaults to 10 seconds. */
  flushTimeoutMs?: number;
  /** The clock that stamps and times calls, in Unix milliseconds. Defaults to `Date.now`. */
  now?: () => number;
}

/** Totals since the monitor was made. */
export interface FlushResult {
  sent: number;
  /** Events that were lost, and outlines that were. */
  dropped: number;
  /** Present when the server could not be reached in time. These events are still being retried. */
  queued?: number;
}

/** The part of the Anthropic SDK's request that the hook reads, so that this package needs none of its types. */
export interface ClientRequest {
  url: string;
  method?: string;
  headers: Headers;
  body?: unknown;
  signal?: AbortSignal | null;
}

export type Middleware = <Request extends ClientRequest>(
  request: Request,
  next: (request: Request) => Promise<Response>,
) => Promise<Response>;

export interface AwsPlugin {
  applyToStack: (stack: { addRelativeTo(middleware: never, options: never): void }) => void;
}

export interface Monitor {
  /** For the Anthropic, Bedrock and Vertex clients: `new Anthropic({ middleware: [monitor.middleware] })`. */
  middleware: Middleware;
  /** The same hook, for clients that take a `fetch`. */
  fetch: Fetch;
  /** The same hook, for the AWS SDK: `client.middlewareStack.use(monitor.awsPlugin)`. */
  awsPlugin: AwsPlugin;
  /** Labels every call made inside `run`. Inner labels override outer ones. */
  withLabels: <Result>(labels: CallLabels, run: () => Result) => Result;
  /** Delivers the events of all finished calls. Never rejects. */
  flush: () => Promise<FlushResult>;
}
