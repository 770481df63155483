/**
 * `messages` is the Claude API's own format. Bedrock's InvokeModel and Vertex differ only in what the URL holds.
 * `chat` is either of OpenAI's formats, `/chat/completions` and `/responses`, which gateways translate.
 */
export type Dialect = "messages" | "vertex" | "invoke" | "converse" | "chat";

export interface Endpoint {
  dialect: Dialect;
  host: string;
  path: string;
  /** Only on platforms that name the model in the URL. */
  model?: string;
  /** The request only counts the tokens of a message for this endpoint. */
  countsTokens?: true;
}

const VERTEX = /\/publishers\/anthropic\/models\/(?!count-tokens)([^/]+):(?:rawPredict|streamRawPredict)$/;
const BEDROCK = /\/model\/(.+)\/(invoke|converse)(?:-with-response-stream|-stream)?$/;
const MESSAGES = /\/messages\/?$/;
const CHAT = /\/(?:chat\/completions|responses)\/?$/;
const COUNT = /(?<=\/messages)\/count_tokens\/?$/;
const VERTEX_COUNT = /\/publishers\/anthropic\/models\/count-tokens:rawPredict$/;
const OTHER_MODEL_CALL = /\/(?:completions|complete|messages\/batches)\/?$/;

function parseUrl(url: string): URL | undefined {
  // A transcript has no URL, and an exception for each of its lines is slow.
  if (url === "") return undefined;
  try {
    return new URL(url);
  } catch {
    return undefined;
  }
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export function hostOf(url: string): string | undefined {
  return parseUrl(url)?.host;
}

/** The endpoint, when a POST to this URL creates a message. */
export function messageEndpoint(url: string): Endpoint | undefined {
  const parsed = parseUrl(url);
  if (!parsed) return undefined;
  const { host, pathname: path } = parsed;
  if (MESSAGES.test(path)) return { dialect: "messages", host, path };
  if (CHAT.test(path)) return { dialect: "chat", host, path };
  const vertex = VERTEX.exec(path);
  if (vertex?.[1]) return { dialect: "vertex", host, path, model: decodeSegment(vertex[1]) };
  const bedrock = BEDROCK.exec(path);
  if (!bedrock?.[1]) return undefined;
  return { dialect: bedrock[2] === "invoke" ? "invoke" : "converse", host, path, model: decodeSegment(bedrock[1]) };
}

/** The endpoint, when a POST to this URL counts a message's tokens. The API checks its thinking all the same. */
export function countEndpoint(url: string): Endpoint | undefined {
  const { host = "", pathname: path = "" } = parseUrl(url) ?? {};
  if (COUNT.test(path)) return { dialect: "messages", host, path: path.replace(COUNT, ""), countsTokens: true };
  return VERTEX_COUNT.test(path) ? { dialect: "vertex", host, path, countsTokens: true } : undefined;
}

/** Whether a POST to this URL runs a model in a format that the reader does not know. */
export function isUnreadableModelCall(url: string): boolean {
  return OTHER_MODEL_CALL.test(parseUrl(url)?.pathname ?? "");
}
