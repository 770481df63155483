/** The origin of `BINDWATCH_PUBLIC_URL`. Throws on a value that cannot be one, so call it once at start. */
export function publicOriginFromEnv(): string | undefined {
  const value = process.env.BINDWATCH_PUBLIC_URL?.trim();
  if (!value) return undefined;
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.href !== `${url.origin}/`) {
    throw new Error(
      "BINDWATCH_PUBLIC_URL must be an http or https address with no path, like https://bindwatch.example.com",
    );
  }
  return url.origin;
}

export function isBehindTls(): boolean {
  return publicOriginFromEnv()?.startsWith("https:") ?? false;
}

/** The address for a link that answers this request. */
export function originFor(headers: Headers): string {
  return publicOriginFromEnv() ?? headers.get("origin") ?? `http://${headers.get("host")}`;
}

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

/**
 * Whether a request comes from no page, or from one of this server's. Without a public address only loopback counts:
 * any other name may have been pointed at this machine by its owner.
 */
export function isOwnOrigin(headers: Headers): boolean {
  const origin = headers.get("origin");
  if (origin === null || origin === publicOriginFromEnv()) return true;
  return origin === `http://${headers.get("host")}` && URL.canParse(origin) && isLoopback(new URL(origin));
}

export function isLoopback({ hostname }: URL): boolean {
  return ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}

const HERE = "http://bindwatch.invalid";

/** Where to go after signing in: the given path if it stays on this server, else the first page. */
export function localPath(target: unknown): string {
  if (typeof target !== "string" || !URL.canParse(target, HERE)) return "/";
  const { origin, pathname, search } = new URL(target, HERE);
  // A browser reads a path that begins with two slashes as another host.
  return origin === HERE && !pathname.startsWith("//") ? pathname + search : "/";
}
