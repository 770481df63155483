import { Command, Option } from "commander";
import { LANGUAGES } from "@/domain/fixes/framework";
import { FRAMEWORK_IDS } from "@/domain/fixes/frameworks";
import { parseAllowances } from "./check/allowances";
import type { CheckFlags } from "./check/run";
import { FORMATS_HELP } from "./options";

export function checkCommand(): Command {
  return new Command("check")
    .description("count and diagnose whatever import reads, with no server and no network")
    .addHelpText("after", FORMATS_HELP)
    .argument("<path...>", "files, folders, or - for standard input")
    .option("--json", "print the metrics and findings as JSON")
    .option("--strict", "also fail when thinking was left out")
    .option("--expect-thinking", "exit with 2, not 3, when no replayed thinking block could be checked")
    .option("--allow <cause[:path],...>", "known findings, which are printed and do not fail", parseAllowances)
    .option("--all", "list every finding, not only the first few of each cause")
    .addOption(new Option("--language <name>", "show the fixes in this language's Anthropic SDK").choices(LANGUAGES))
    .addOption(new Option("--framework <name>", "show the fixes in this framework").choices(FRAMEWORK_IDS))
    .action(async (paths: string[], flags: CheckFlags): Promise<void> => {
      const { runCheck } = await import("./check/run");
      process.exitCode = await runCheck(paths, flags);
    });
}
