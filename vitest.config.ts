import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { integrationTests } from "./test/support/integration-tests.ts";

// These need the npm registry or other programs; `npm run test:system`, `.ci/python` and `.ci/frameworks` run them.
const ELSEWHERE = ["test/system/**", "test/python/**", "test/frameworks/**", "**/node_modules/**"];
const integration = integrationTests();

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: [...ELSEWHERE, ...integration],
          // Loading the same modules again for each file would take longer than the tests.
          isolate: false,
        },
      },
      {
        extends: true,
        test: {
          name: "integration",
          include: integration,
          exclude: ELSEWHERE,
          globalSetup: ["test/support/postgres-setup.ts"],
        },
      },
    ],
    // The default is one on two cores, yet the slowest tests mostly wait.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Generous, because many tests start real processes; no test asserts a time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
