import { expect, test } from "vitest";
import { forbiddenImports } from "../../.ci/import-rules";

test.each([
  ["components/a.tsx", "@/db/client", 1],
  ["components/ui/a.tsx", "../../db/client", 1],
  ["ingest/diagnosis/a.ts", "../handler", 1],
  ["demo/simulator/a.ts", "@/sdk/index", 1],
  ["cli/a.ts", "@/test/support/events", 1],
  ["cli/a.ts", "@/sdk", 1],
  ["ingest/a.ts", "./diagnosis/b", 0],
  ["db/metrics/a.ts", "@/metrics/time", 0],
  ["sdk/a.ts", "node:zlib", 0],
])("%s importing %s gives %i problems", (file, specifier, problems) => {
  expect(forbiddenImports(file, `import type { A } from "${specifier}";`)).toHaveLength(problems);
});
