/**
 * What differs between Node, Bun, Deno, Workers and Next's edge runtime. All of them can import `node:async_hooks` and
 * `node:buffer`. Any other module is asked for at run time, because importing it would fail an edge build.
 */

interface Builtins {
  "cloudflare:workers": { waitUntil?: (work: Promise<unknown>) => void };
  "node:crypto": typeof import("node:crypto");
  "node:fs": typeof import("node:fs");
  "node:http": typeof import("node:http");
  "node:https": typeof import("node:https");
  "node:timers": typeof import("node:timers");
  "node:tls": typeof import("node:tls");
  "node:worker_threads": typeof import("node:worker_threads");
  "node:zlib": typeof import("node:zlib");
}

/** Not by its name, which makes Next warn of each use in an edge build. */
const host = Reflect.get(globalThis, "process") as NodeJS.Process | undefined;
const isEdge = "EdgeRuntime" in globalThis || globalThis.navigator?.userAgent === "Cloudflare-Workers";

/** The process, where there is one that exits and takes signals. */
export const ownProcess = isEdge ? undefined : host;

export const isNode = Boolean(ownProcess && !ownProcess.versions.bun && !ownProcess.versions.deno);

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  return "EdgeRuntime" in globalThis ? undefined : (host?.getBuiltinModule?.(name) as Builtins[Name] | undefined);
}

export function requireBuiltin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  const found = builtin(name);
  if (!found) throw new DOMException(`This runtime has no ${name}`, "NotSupportedError");
  return found;
}

export function environmentVariable(name: string): string | undefined {
  try {
    return host?.env[name];
  } catch {
    // Deno throws unless it was given leave to read this one.
    return undefined;
  }
}
