import { createKey, hasKeys } from "@/auth/keys";
import { demoLink, firstAdminLink, hasAdmin, removeDemoPerson } from "@/auth/start-links";
import type { Database } from "@/db/client";
import { npmInstall, pipInstall } from "@/domain/install-commands";

function sendingInstructions(origin: string, key: string): string {
  return `Ingest key (shown only this once): ${key}

In a service that calls Claude:

  export BINDWATCH_URL=${origin} BINDWATCH_KEY=${key}

With TypeScript:

  ${npmInstall(origin)}

  import { createMonitor } from "bindwatch-sdk";
  const monitor = createMonitor({ service: "my-agent", environment: "production" });
  const client = new Anthropic({ middleware: [monitor.middleware] });

With Python:

  ${pipInstall(origin)}

  from bindwatch import Monitor
  monitor = Monitor(service="my-agent", environment="production")
  client = Anthropic(middleware=[monitor.middleware])`;
}

/** What the operator needs next, as paragraphs. It makes an ingest key if there is none. */
export async function firstSteps(db: Database, origin: string): Promise<string[]> {
  const steps: string[] = [];
  const link = await firstAdminLink(db, origin);
  if (link) steps.push(`Create the first admin with this one-time link:\n\n  ${link}`);
  if (!(await hasKeys(db))) {
    const { key } = await createKey(db, { name: "First ingest key", scope: "ingest" });
    steps.push(sendingInstructions(origin, key));
  }
  return steps;
}

const quoted = (word: string): string => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * Platforms collect standard output, so only a terminal is shown a link or a key. Anything else is told the command that
 * gives them. `dataDir` is undefined with an external database.
 */
export async function startSteps(db: Database, origin: string, dataDir?: string): Promise<string[]> {
  await removeDemoPerson(db);
  if (process.stdout.isTTY) return firstSteps(db, origin);
  if ((await hasAdmin(db)) && (await hasKeys(db))) return [];
  const command = [
    "node",
    process.argv[1] as string,
    "admin",
    "first-steps",
    ...(dataDir ? ["--data-dir", dataDir] : []),
  ];
  return [
    "This output is not a terminal, so it shows no link or key. For the first admin's link and an ingest key, run\n" +
      `\`bindwatch admin first-steps\` here${dataDir ? "" : ", with the same DATABASE_URL"}:`,
    `  BINDWATCH_PUBLIC_URL=${quoted(origin)} ${command.map(quoted).join(" ")}`,
  ];
}

export async function demoSteps(db: Database, origin: string): Promise<string[]> {
  const link = await demoLink(db, origin);
  return [`This is the demo. Its traffic is simulated, and each start wipes its data. To sign in, open:\n\n  ${link}`];
}

export function printWelcome(url: string, steps: string[]): void {
  process.stdout.write(`\n${[`Bindwatch is running at ${url}`, ...steps, "Ctrl-C stops it."].join("\n\n")}\n`);
}
