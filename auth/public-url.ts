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
