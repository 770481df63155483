import { existsSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Undefined leaves Playwright to use its own download. */
function systemChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM_PATH || candidates.find((file) => existsSync(file));
}

export default defineConfig({
  testDir: "test/browser",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    screenshot: "only-on-failure",
    launchOptions: { executablePath: systemChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
