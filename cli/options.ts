import os from "node:os";
import path from "node:path";
import { InvalidArgumentError, Option } from "commander";

function defaultDataDir(): string {
  return process.getuid?.() === 0 ? "/var/lib/bindwatch" : path.join(os.homedir(), ".local/share/bindwatch");
}

export function nonEmpty(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return value;
}

function parsePort(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535) {
    throw new InvalidArgumentError("It must be a number from 0 to 65535.");
  }
  return Number(value);
}

export function portOption(fallback: number): Option {
  return new Option("--port <port>", "the port to listen on; 0 takes a free one")
    .default(fallback)
    .argParser(parsePort);
}

export function dataDirOption(): Option {
  // npm runs scripts in the package's folder, but the user means the one they typed the command in.
  const typedIn = process.env.npm_lifecycle_event === "start" ? process.env.INIT_CWD : undefined;
  return new Option("--data-dir <dir>", "where the embedded database keeps its data")
    .default(defaultDataDir())
    .argParser((value) => path.resolve(typedIn ?? ".", nonEmpty(value)));
}

export const FORMATS_HELP = `
Formats, plain or gzipped: a hook's capture, HAR, VCR cassettes, Bedrock's model
invocation logs (from S3 or CloudWatch), LiteLLM's standard logging payloads,
Claude Code's transcripts and raw bodies, claude-trace logs, and event files.`;
