/** Lays changes over stored settings, for the schema to check again. A null takes a field out. */
export function mergeChanges(stored: object, changes: object): object {
  return Object.fromEntries(Object.entries({ ...stored, ...changes }).filter(([, value]) => value !== null));
}
