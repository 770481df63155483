import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["test/**/*.test.ts"],
    // It installs from the registry; `npm run test:package` runs it.
    exclude: ["test/package/**"],
    globalSetup: ["test/support/postgres-setup.ts"],
    // Generous, because many tests start real processes; no test asserts a time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
