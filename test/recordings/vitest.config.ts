import path from "node:path";
import { defineConfig } from "vitest/config";

const root = path.join(import.meta.dirname, "../..");

// These read recorded API traffic that is kept outside the repository, so `npm test` does not run them.
export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["test/recordings/*.recorded.ts"],
    globalSetup: ["test/support/postgres-setup.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
