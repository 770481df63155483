import { readdirSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./server";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

export function appFiles(name: RegExp) {
  const files = readdirSync(path.join(ROOT, "app"), { recursive: true, encoding: "utf8" });
  return files.filter((file) => name.test(path.basename(file))).map((file) => path.join(ROOT, "app", file));
}

/** The address that Next gives a file, with `{id}` for each dynamic segment. */
function addressOf(file: string) {
  const segments = path.relative(path.join(ROOT, "app"), path.dirname(file)).split(path.sep);
  const named = segments.filter((segment) => !segment.startsWith("("));
  return `/${named.map((segment) => segment.replace(/^\[+\.*(\w+)\]+$/, "{$1}")).join("/")}`;
}

export function pages() {
  return appFiles(/^page\.[jt]sx?$/).map((file) => ({ file, address: addressOf(file) }));
}

/** Every exported method of every route file, and ingest, which is answered in front of Next. */
export async function routes() {
  const found = [{ method: "POST", address: "/api/v1/events", handler: undefined as any }];
  for (const file of appFiles(/^route\.[jt]sx?$/)) {
    const exported = await import(file);
    for (const method of METHODS.filter((name) => name in exported)) {
      found.push({ method, address: addressOf(file), handler: exported[method] });
    }
  }
  return found.map((route) => ({ ...route, name: `${route.method} ${route.address}` }));
}

export const NO_SUCH_ID = "00000000-0000-4000-8000-000000000000";

export function fillAddress(address: string) {
  return address.replace(/\{\w+\}/g, NO_SUCH_ID);
}
