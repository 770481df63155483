import path from "node:path";
import { defineConfig } from "vitest/config";

const root = path.join(import.meta.dirname, "../..");

export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["test/frameworks/*.framework.ts"],
    testTimeout: 300_000,
    hookTimeout: 600_000,
    // The frameworks log each failed call at length.
    silent: "passed-only",
    unstubEnvs: true,
    env: {
      MASTRA_TELEMETRY_DISABLED: "1",
      OPENAI_AGENTS_DISABLE_TRACING: "1",
      LANGSMITH_TRACING: "false",
      OTEL_SDK_DISABLED: "true",
    },
  },
});
