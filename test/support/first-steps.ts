import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { cleanEnv, type Server } from "./server";

/** Runs the command that a first start names, and gives what that prints: the admin's link and the ingest key. */
export async function firstSteps(server: Server, databaseUrl?: string) {
  const command = /^ {2}(.* admin first-steps.*)$/m.exec(server.output.stdout)?.[1] ?? "false";
  const env = { ...cleanEnv(), DATABASE_URL: databaseUrl };
  return (await promisify(execFile)("sh", ["-c", command], { env })).stdout;
}
