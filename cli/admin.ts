import { Command } from "commander";
import { publicOriginFromEnv } from "@/auth/origins";
import { dataDirOption } from "./options";

const DEFAULT_ORIGIN = "http://127.0.0.1:4680";

async function recover(typed: string, { dataDir }: { dataDir: string }): Promise<void> {
  // Loaded here, so that the other commands start without them.
  const [{ issueRecoveryLink }, { emailSchema }, { withDatabase }] = await Promise.all([
    import("@/auth/people"),
    import("@/domain/access/schemas"),
    import("@/server/database"),
  ]);
  const email = emailSchema.safeParse(typed).data;
  if (!email) throw new Error(`"${typed}" is not an email address.`);
  const origin = publicOriginFromEnv();
  const link = await withDatabase(dataDir, (db) => issueRecoveryLink(db, email, origin ?? DEFAULT_ORIGIN));
  console.log(`This link makes ${email} an admin and signs them in. It works once, until ${link.expires_at}:`);
  console.log(`\n  ${link.url}\n`);
  if (!origin)
    console.log("If the server is at another address, change the link's start, or set BINDWATCH_PUBLIC_URL.");
}

async function printFirstSteps({ dataDir }: { dataDir: string }): Promise<void> {
  const [{ withDatabase }, { firstSteps }] = await Promise.all([
    import("@/server/database"),
    import("@/server/welcome"),
  ]);
  const steps = await withDatabase(dataDir, (db) => firstSteps(db, publicOriginFromEnv() ?? DEFAULT_ORIGIN));
  console.log(
    steps.join("\n\n") || "There is an admin and a key already. To get back in, use `bindwatch admin recover`.",
  );
}

export function adminCommand(): Command {
  const admin = new Command("admin").description("manage who can sign in, from the server's own machine");
  admin
    .command("first-steps")
    .description("print the link that creates the first admin, and a first ingest key, while there are none")
    .addOption(dataDirOption())
    .action(printFirstSteps);
  admin
    .command("recover")
    .description("print a one-time link that makes someone an admin, even with passwords off")
    .argument("<email>", "the address that they sign in with, new or known")
    .addOption(dataDirOption())
    .action(recover);
  return admin;
}
