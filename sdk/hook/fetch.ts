import type { Rescue } from "../event";
import type { Fetch } from "../types";
import { spelledAs } from "./headers";
import type { Hook } from "./hook";
import { type ReadBody, readRequestBody } from "./request-body";
import { tap } from "./tap";

/** How the request behind a response was mended, for the proxy to say so. */
export const rescues = new WeakMap<Response, Rescue>();

export function monitoredFetch(hook: Hook, inner: Fetch): Fetch {
  return async (input, callersInit) => {
    if (callersInit && hook.watched in Object(callersInit)) return inner(input, callersInit);
    const request = typeof input === "object" && input !== null && "url" in input ? input : undefined;
    const url = request ? request.url : String(input);
    const endpoint = hook.endpointOf(callersInit?.method ?? request?.method, url);
    if (!endpoint) return inner(input, callersInit);

    // `fetch` reads its options at once, so the caller is free to reuse them.
    const init = { ...callersInit };
    const { text, bytes, replacement }: ReadBody =
      typeof init.body === "string" ? { text: init.body } : await readRequestBody(request, init);
    const call = await hook.callOf(endpoint, url, init.headers ?? request?.headers, text);
    if (!call) return inner(input, replacement ? { ...init, body: replacement } : callersInit && init);

    return hook.watch(call, init.signal ?? request?.signal, async ({ headers, body }, attempt) => {
      const sent = {
        ...init,
        // A wrapper that spreads its headers would lose those of a `Headers`, so the caller's form is kept.
        headers: init.headers instanceof Headers || request ? new Headers(headers) : spelledAs(init.headers, headers),
        body:
          typeof init.body === "string"
            ? body
            : asBytes(body === text && bytes ? bytes : new TextEncoder().encode(body), init.body),
      };
      const response = tap(await inner(input, sent), attempt);
      if (attempt.rescue) rescues.set(response, attempt.rescue);
      return response;
    });
  };
}

/** `fetch` would give text a `content-type` that the caller's bytes did not have. */
function asBytes(bytes: Uint8Array<ArrayBuffer>, original: RequestInit["body"]): BodyInit {
  return original instanceof Blob ? new Blob([bytes], { type: original.type }) : bytes;
}
