/** `npm run bench:logs -- [MEGABYTES,...] [FORMAT,...]` times `check` and `import` against only parsing the files. */

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { WRITERS, writeLog } from "./write-logs";

const BIN = path.join(import.meta.dirname, "../../../dist/main.js");
const PARSE_ONLY = path.join(import.meta.dirname, "parse-only.mjs");
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

function measure(...args: string[]) {
  const { stderr, status } = spawnSync(process.execPath, ["--import", REPORT_USAGE, ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  // A transcript without requests has nothing to check.
  if (status !== 0 && status !== 3) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1) as string);
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024) };
}

const [sizes = "20,200", formats = Object.keys(WRITERS).join()] = process.argv.slice(2);
console.log("| Format | MB | Parsing, CPU s | `check` | `import --dry-run` |\n|---|---|---|---|---|");
for (const format of formats.split(",")) {
  for (const size of sizes.split(",").map(Number)) {
    const folder = mkdtempSync(path.join(os.tmpdir(), "bindwatch-bench-"));
    try {
      writeLog(format, folder, size * 1e6);
      const parsing = measure(PARSE_ONLY, folder).seconds;
      const cells = [["check"], ["import", "--dry-run"]]
        .map((command) => measure(BIN, ...command, folder))
        .map(({ seconds, megabytes }) => `${(seconds / parsing).toFixed(1)} times, ${megabytes} MB`);
      console.log(`| ${[format, size, parsing.toFixed(2), ...cells].join(" | ")} |`);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}
