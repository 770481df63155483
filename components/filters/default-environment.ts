const PREFERRED = [/^production$/i, /^(prod|live)/i, /^(?!stag|dev|test|local|preview|sandbox|qa$|ci$)/i];

/** The environment shown until another is chosen: the one most likely to be production. */
export function defaultEnvironment(environments: readonly string[]): string | undefined {
  const candidates = PREFERRED.flatMap((pattern) => environments.filter((name) => pattern.test(name)));
  return candidates[0] ?? environments[0];
}
