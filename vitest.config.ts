import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["test/**/*.test.ts"],
    // These need the npm registry or other programs; `npm run test:system` runs them.
    exclude: ["test/system/**"],
    globalSetup: ["test/support/postgres-setup.ts"],
    // The default is one on two cores, yet the slowest tests mostly wait.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Generous, because many tests start real processes; no test asserts a time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
