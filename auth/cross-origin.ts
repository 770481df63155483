import { publicOriginFromEnv } from "./public-url";

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);

/**
 * Whether a page of another origin made the browser send this change. A `SameSite` cookie is not enough, because a
 * sibling subdomain or another port is the same site. A request with neither header comes from no browser.
 */
export function isCrossOriginChange({ method, headers }: Request): boolean {
  if (SAFE_METHODS.has(method)) return false;
  const site = headers.get("sec-fetch-site");
  if (site !== null) return site !== "same-origin";
  const origin = headers.get("origin");
  if (origin === null || origin === publicOriginFromEnv()) return false;
  return !URL.canParse(origin) || new URL(origin).host !== headers.get("host");
}
