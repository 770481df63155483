import { Command, InvalidArgumentError } from "commander";
import { nonEmpty, portOption } from "./options";
import type { ProxyFlags } from "./proxy/run";

function parseUpstream(value: string): URL {
  if (!/^https?:\/\//i.test(value) || !URL.canParse(value)) {
    throw new InvalidArgumentError("It must be an http:// or https:// address.");
  }
  const url = new URL(value);
  if (url.search || url.hash) throw new InvalidArgumentError("It must not have a query or a fragment.");
  return url;
}

export function proxyCommand(): Command {
  return new Command("proxy")
    .description("forward calls to the API and report them to BINDWATCH_URL, for clients in any language")
    .requiredOption("--upstream <url>", "the API or gateway to forward to", parseUpstream)
    .addOption(portOption(4681))
    .option("--host <host>", "the address to listen on", nonEmpty, "127.0.0.1")
    .option("--account <account>", "the account of calls without an x-bindwatch-account header", nonEmpty)
    .option("--service <service>", "the service of calls without an x-bindwatch-service header", nonEmpty)
    .option("--release <release>", "the release, likewise", nonEmpty)
    .option("--environment <environment>", "the environment, likewise", nonEmpty)
    .option("--route <route>", "the route, likewise; by default the upstream's host", nonEmpty)
    .option("--rescue", "mend and resend a request that is refused over its thinking, as BINDWATCH_RESCUE=1 does")
    .option("--no-reporting-beta", "do not ask the API to report dropped thinking")
    .option("--no-outline", "send no history outlines, and give up the diagnosis")
    .option("--no-tool-names", "withhold the names of tools")
    .option("--capture-file <file>", "append each call, with its prompt and output, to this file for check", nonEmpty)
    .option("--debug", "print each batch of events")
    .action(async (flags: ProxyFlags): Promise<void> => {
      const { runProxy } = await import("./proxy/run");
      await runProxy(flags);
    });
}
