import { asObject } from "@/sdk/json";

/** Where a document keeps its records, by the keys that lead there. */
const LISTS = [
  [],
  // An event file, and `aws logs get-log-events` or `filter-log-events`.
  ["events"],
  // HAR.
  ["log", "entries"],
  // A CloudWatch subscription, and a query of Logs Insights.
  ["logEvents"],
  ["results"],
  // VCR in Python and Go, and in Ruby.
  ["interactions"],
  ["http_interactions"],
  // A page from a tracing product's API, whose records are then refused by name.
  ["data"],
];

export function isListAt(keys: unknown[]): boolean {
  return LISTS.some((list) => list.length === keys.length && list.every((key, at) => key === keys[at]));
}

export function listIn(document: unknown): unknown[] | undefined {
  for (const keys of LISTS) {
    const found = keys.reduce((value, key) => asObject(value)[key], document);
    if (Array.isArray(found)) return found;
  }
  return undefined;
}
