import { Command } from "commander";

interface CheckOptions {
  json?: boolean;
  strict?: boolean;
}

const FOUND = 1;
const UNREADABLE = 2;

async function check(paths: string[], { json, strict }: CheckOptions): Promise<void> {
  const [{ checkCaptures }, { jsonReport, textReport }] = await Promise.all([
    import("./check/check-captures"),
    import("./check/report"),
  ]);
  const result = await checkCaptures(paths, (warning) => console.error(`bindwatch: ${warning}`));
  console.log(json ? JSON.stringify(jsonReport(result)) : textReport(result));
  if (result.unreadable > 0) process.exitCode = UNREADABLE;
  else if (result.findings.some((finding) => strict || finding.staleBlocks > 0)) process.exitCode = FOUND;
}

export function checkCommand(): Command {
  return new Command("check")
    .description("find history edits in captures, with no server and no network")
    .argument("<file...>", "captures or HAR files, in the order sent; a folder of them; or - for standard input")
    .option("--json", "print the metrics and findings as JSON")
    .option("--strict", "also fail when thinking was left out")
    .action(check);
}
