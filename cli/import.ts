import { Command } from "commander";
import type { ImportFlags } from "./import/run";
import { FORMATS_HELP, nonEmpty } from "./options";

export function importCommand(): Command {
  return new Command("import")
    .description("send the calls in logs to BINDWATCH_URL, as events")
    .addHelpText("after", FORMATS_HELP)
    .argument("<path...>", "files, folders, or - for standard input")
    .option("--account <account>", "the account of records that name none", nonEmpty)
    .option("--service <service>", "the service of records that name none", nonEmpty)
    .option("--release <release>", "the release of records that name none", nonEmpty)
    .option("--environment <environment>", "the environment of records that name none", nonEmpty)
    .option("--no-outline", "send no history outlines, and give up the diagnosis")
    .option("--no-tool-names", "withhold the names of tools")
    .option("--dry-run", "print the events instead of sending them")
    .option("--json", "print the report as JSON")
    .action(async (paths: string[], flags: ImportFlags): Promise<void> => {
      const { runImport } = await import("./import/run");
      process.exitCode = await runImport(paths, flags);
    });
}
