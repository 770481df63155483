/** `Headers` lowers every name. Beside the caller's own spelling in a plain object, that would be a second header. */
export function spelledAs(original: object | undefined, headers: Headers): Record<string, string> {
  const spellings = new Map(Object.keys(original ?? {}).map((name) => [name.toLowerCase(), name]));
  return Object.fromEntries([...headers].map(([name, value]) => [spellings.get(name) ?? name, value]));
}
