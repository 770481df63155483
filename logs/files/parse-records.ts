import { DIGIT_FIELDS, quoteLongNumbers } from "@/ingest/long-numbers";
import { asArray, asObject, parseJson } from "@/sdk/json";

function recordsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value, ...asArray(asObject(value).events)];
}

/**
 * Parses JSON, keeping every digit of a record's own id and labels. Numbers further in stay numbers: a tool's input
 * must have the same digest in a request as in the event stream that made it.
 */
export function parseRecords(text: string): unknown {
  const value = parseJson(text);
  const quoted = value === undefined ? text : quoteLongNumbers(text);
  if (quoted === text) return value;
  const exact = recordsOf(parseJson(quoted));
  for (const [index, record] of recordsOf(value).map(asObject).entries()) {
    for (const name of DIGIT_FIELDS) if (name in record) record[name] = asObject(exact[index])[name];
  }
  return value;
}
