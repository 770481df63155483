/** A request's body, read without using it up. */
export interface ReadBody {
  /** Absent when the body is not UTF-8 text, failed, or was aborted before its end. */
  text?: string;
  /** What to send when the request passes untouched. Absent when the original is still good. */
  replacement?: BodyInit;
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

async function textOf(body: Request | Response, signal: AbortSignal | null | undefined): Promise<string | undefined> {
  if (signal?.aborted) return undefined;
  const listening = new AbortController();
  const aborted = new Promise<never>((_, reject) => {
    signal?.addEventListener("abort", reject, { signal: listening.signal });
  });
  try {
    return utf8.decode(await Promise.race([body.arrayBuffer(), aborted]));
  } catch {
    return undefined;
  } finally {
    listening.abort();
  }
}

/** Any failure is left for `fetch` to meet, so that the caller gets the error it would get without the hook. */
export async function readRequestBody(request: Request | undefined, init: RequestInit | undefined): Promise<ReadBody> {
  const body = init?.body;
  const signal = init?.signal ?? request?.signal;
  try {
    if (body === undefined || body === null) return { text: request && (await textOf(request.clone(), signal)) };
    if (body instanceof FormData || body instanceof URLSearchParams) return {};
    const copy = new Response(body);
    if (!(Symbol.asyncIterator in Object(body)) || !copy.body) return { text: await textOf(copy, signal) };
    const [ours, replacement] = copy.body.tee();
    return { text: await textOf(new Response(ours), signal), replacement };
  } catch {
    return {};
  }
}
