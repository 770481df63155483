/** An application in a real framework, made of the Set up snippet and a turn's code, as the dashboard shows them. */

import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { SNIPPETS } from "@/components/setup/snippets";
import { FRAMEWORKS } from "@/domain/fixes/frameworks";
import { startSimulator } from "../sdk/support";

/** Node itself loads what lies under node_modules, as it would a user's code. */
const FOLDER = path.join(import.meta.dirname, "node_modules/.applications");
const IMPORT = /^import .*;$/gm;

export interface Application {
  /** Code that defines the names of the user's own that a turn uses, such as `tools`. */
  names: string;
  /** The API's address as the framework's client takes it. */
  basePath?: string;
  simulator?: object;
}

async function load(id: string, { names }: Application, code: string) {
  const setUpId = id === "typescript" ? "anthropic" : id;
  const setUp = SNIPPETS.find((snippet) => snippet.id === setUpId)?.code.replace(
    "claude-fable-5-1",
    "claude-fable-5-2",
  );
  const source = `${setUp}
${code.match(IMPORT)?.join("\n") ?? ""}
import { z } from "zod";
const inputSchema = z.object({ query: z.string() });
const conversation = { messages: [], threadId: "first" };
const { messages } = conversation;
const [instructions, systemPrompt, userId] = ["You are a support agent.", "You are a support agent.", "user-1"];
const runSearch = async () => "The order has shipped. ".repeat(20);
const issueRefund = async () => "Refunded.";
${names}
export { monitor };
export async function takeTurn(turn) {
  const [question, context] = [\`Where is order \${turn}?\`, \`It is day \${turn}.\`];
  const renderSystemPrompt = () => context;
  const [tooLong, refundAllowed] = [turn % 6 === 0, turn > 2];
  {
${code.replace(IMPORT, "")}
  }
}`;
  const file = path.join(FOLDER, `${randomUUID()}.mjs`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(file, source);
  onTestFinished(() => rmSync(file));
  return import(file);
}

/** The hook names the framework from the package.json of the working directory. */
function workIn(id: string): void {
  const folder = path.join(FOLDER, id);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "package.json"), JSON.stringify({ dependencies: { [FRAMEWORKS[id].name]: "*" } }));
  process.chdir(folder);
}

/** Takes the turns, or stops at the first that fails. The hook reports to `server`. */
export async function converse(
  id: string,
  application: Application,
  code: string,
  { turns, server }: { turns: number; server: { url: string; key: string } },
) {
  const { sim, api } = await startSimulator(application.simulator);
  vi.stubEnv("ANTHROPIC_BASE_URL", api.url + (application.basePath ?? ""));
  vi.stubEnv("ANTHROPIC_API_KEY", "made-up");
  vi.stubEnv("BINDWATCH_URL", server.url);
  vi.stubEnv("BINDWATCH_KEY", server.key);
  workIn(id);
  const { monitor, takeTurn } = await load(id, application, code);
  const service = randomUUID();
  let finished = 0;
  let error: unknown;
  try {
    for (; finished < turns; finished++) await monitor.withLabels({ service }, () => takeTurn(finished + 1));
  } catch (thrown) {
    error = thrown;
  }
  await monitor.flush();
  return { sim, service, finished, error };
}
