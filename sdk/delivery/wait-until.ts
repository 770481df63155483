import { builtin } from "../runtime";

interface RequestContext {
  waitUntil?: (work: Promise<unknown>) => void;
}

const global = <Value>(name: string | symbol): Value | undefined => Reflect.get(globalThis, name);
const published = (name: string): RequestContext | undefined =>
  global<{ get?(): RequestContext | undefined }>(Symbol.for(name))?.get?.();

/** Where the hosts that freeze a process between requests put the present request's `waitUntil`. */
export function hostContext(): RequestContext | undefined {
  return [
    published("@vercel/request-context"),
    published("@next/request-context"),
    global<{ context?: RequestContext }>("Netlify")?.context,
    "WebSocketPair" in globalThis ? builtin("cloudflare:workers") : undefined,
  ].find((context) => typeof context?.waitUntil === "function");
}
