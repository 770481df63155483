const HERE = "http://bindwatch.invalid";

/** Where to go after signing in: the given path if it stays on this server, else the first page. */
export function localPath(target: unknown): string {
  if (typeof target !== "string" || !URL.canParse(target, HERE)) return "/";
  const { origin, pathname, search } = new URL(target, HERE);
  // A browser reads a path that begins with two slashes as another host.
  return origin === HERE && !pathname.startsWith("//") ? pathname + search : "/";
}
