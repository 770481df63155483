import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

export default function setup(project: TestProject) {
  project.provide("postgresUrl", process.env.DATABASE_URL ?? "");
}
