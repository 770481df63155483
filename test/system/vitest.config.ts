import path from "node:path";
import { defineConfig } from "vitest/config";

const root = path.join(import.meta.dirname, "../..");

export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["test/system/*.test.ts"],
    globalSetup: ["test/support/postgres-setup.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
