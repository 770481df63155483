import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { onTestFinished } from "vitest";

/** Removed when the test ends. It is under /tmp and open, so that Postgres's user can reach it when tests run as root. */
export function tempFolder(onFinished = onTestFinished): string {
  const folder = mkdtempSync("/tmp/bindwatch-test-");
  chmodSync(folder, 0o755);
  onFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
