import type { StreamEvent } from "./stream";
import type { ApiVerdict } from "./verdict";
import type { Message, MessageRequest } from "./wire";

/** One attempt as a line of a capture. */
export interface CaptureRecord {
  time: string;
  url: string;
  request_headers: Record<string, string>;
  request: MessageRequest;
  /** 0 when the connection was closed without an answer. */
  status: number;
  response_headers: Record<string, string>;
  /** The JSON body, or the text of the event stream. */
  response?: unknown;
}

export interface Exchange extends CaptureRecord {
  /** The betas that the client sent, in the header or the body. */
  betas: string[];
  verdict: ApiVerdict;
  /** The whole answer, also when it was streamed or cut. */
  message?: Message;
  events?: StreamEvent[];
  /** Whether the client left before the stream ended. */
  cancelled: boolean;
}

export function toCapture(exchange: Exchange): CaptureRecord {
  const { time, url, request_headers, request, status, response_headers, response } = exchange;
  return { time, url, request_headers, request, status, response_headers, response };
}
