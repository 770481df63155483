import type { Middleware } from "../types";
import type { Hook } from "./hook";
import { tap } from "./tap";

export function middleware(hook: Hook): Middleware {
  return async (request, next) => {
    if (hook.watched in request) return next(request);
    const { url, method, headers, body } = request;
    const endpoint = hook.endpointOf(method, url);
    const call = endpoint && (await hook.callOf(endpoint, url, headers, typeof body === "string" ? body : undefined));
    if (!call) return next({ ...request, [hook.watched]: true });
    return hook.watch(call, request.signal, async (sent, attempt) => {
      // Later middleware may change the headers in place, and a second attempt must not inherit that.
      const response = await next({ ...request, ...sent, headers: new Headers(sent.headers), [hook.watched]: true });
      return tap(response, attempt);
    });
  };
}
