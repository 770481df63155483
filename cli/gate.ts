import { Command, InvalidArgumentError } from "commander";
import type { GateFlags } from "./gate/run";
import { nonEmpty } from "./options";

function parseMinutes(value: string): number {
  if (!/^\d*\.?\d+$/.test(value)) throw new InvalidArgumentError("It must be a number of minutes.");
  return Number(value);
}

export function gateCommand(): Command {
  return new Command("gate")
    .description("judge a release against the one before it: exit 0 for no_worse, 1 for worse, 3 for undecided")
    .requiredOption("--service <service>", "the service", nonEmpty)
    .requiredOption("--release <release>", "the release to judge", nonEmpty)
    .option("--environment <environment>", "by default every production environment", nonEmpty)
    .option("--baseline <release>", "by default the release that was serving when this one began", nonEmpty)
    .option("--tolerance <share>", "the rise in affected conversations to rule out; by default 0.05", nonEmpty)
    .option("--wait <minutes>", "keep asking for this long while the verdict is undecided", parseMinutes)
    .option("--json", "print the comparison as JSON")
    .action(async (flags: GateFlags): Promise<void> => {
      const { runGate } = await import("./gate/run");
      process.exitCode = await runGate(flags);
    });
}
