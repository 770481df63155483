import { mkdtempSync, rmSync } from "node:fs";
import type { TestProject } from "vitest/node";
import { startEmbedded } from "../../db/embedded/start";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

/** Tests make their own databases in one server: the one at DATABASE_URL, or else an embedded one. */
export default async function setup(project: TestProject) {
  if (process.env.DATABASE_URL) {
    project.provide("postgresUrl", process.env.DATABASE_URL);
    return undefined;
  }
  const dataDir = mkdtempSync("/tmp/bindwatch-test-");
  const postgres = await startEmbedded(dataDir);
  project.provide("postgresUrl", postgres.url);
  return async () => {
    await postgres.stop();
    rmSync(dataDir, { recursive: true, force: true });
  };
}
