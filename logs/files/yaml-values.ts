import type { ScalarTag } from "yaml";
import type { JsonValue } from "./document";
import { longerThan, MAX_RECORD_BYTES } from "./limits";

/** A YAML file is parsed whole, into far more memory than JSON takes. */
const MAX_YAML_BYTES = MAX_RECORD_BYTES / 4;

export const NOT_YAML = "not valid YAML";

const RUBY_BINARY: ScalarTag = { tag: "!binary", resolve: (text) => Buffer.from(text, "base64") };

export async function* readYamlValues(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<JsonValue[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > MAX_YAML_BYTES) return yield [{ line: 1, problem: longerThan(MAX_YAML_BYTES) }];
    chunks.push(chunk);
  }
  const { LineCounter, parseAllDocuments } = (await import("yaml")).default;
  const lineCounter = new LineCounter();
  const options = { lineCounter, customTags: [RUBY_BINARY], prettyErrors: false, uniqueKeys: false };
  yield parseAllDocuments(Buffer.concat(chunks).toString(), options).map((document) => {
    const [error] = document.errors;
    const { line } = lineCounter.linePos(error?.pos[0] ?? document.range[0]);
    return error ? { line, problem: NOT_YAML } : { line, value: document.toJS() };
  });
}
