/** Each page, MCP tool and command as a user meets it, on a large history and on a tenth of it. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import type { TOOLS } from "@/api/mcp/tools";
import { causeLink, conversationLink } from "@/domain/page-links";
import { ADMIN_KEY, BIN, cleanEnv, startServer } from "../../support/server";
import { type Figure, median, repeat, round, type Size, timed } from "../figure";
import { type Examples, examplesIn } from "./examples";
import { withHistories } from "./history";
import { type Installation, withInstallation } from "./installation";
import { timePages } from "./page-load";

type Times = [what: string, ms: number[]][];

async function pages(product: Installation, { cause, call }: Examples, rounds: number): Promise<Times> {
  const ranged = ["causes", "conversations", "calls", "readiness", "swallowed", "alerts/history"];
  const others = ["releases", "alerts", "alerts/rules", "alerts/channels", "health", "setup", "settings"];
  const paths = [
    ...["", ...ranged].map((name) => `/${name}?range=30d`),
    `${causeLink(cause)}&range=30d`,
    conversationLink(call),
    ...others.map((name) => `/${name}`),
  ];
  const times = await timePages(product, paths, rounds);
  return paths.map((path, at) => [`The page \`${path.split("?")[0]}\``, times[at] ?? []]);
}

async function tools(product: Installation, examples: Examples, rounds: number): Promise<Times> {
  const { range, cause, call, release } = examples;
  const { environment, service, path } = cause;
  const inputs: Record<keyof typeof TOOLS, object> = {
    list_incidents: {},
    list_causes: range,
    get_cause: { ...range, environment, service, cause: cause.cause, path },
    get_conversation: { id: call.id },
    get_metrics: { ...range, group_by: ["service", "model"] },
    judge_release: { service: release.service, release: release.release },
  };
  async function use(name: string, input: object) {
    const response = await product.server.api("/api/v1/mcp", {
      json: { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } },
      headers: { accept: "application/json, text/event-stream" },
    });
    const answer = await response.json();
    assert.ok(answer.result && !answer.result.isError, `${name} gave ${JSON.stringify(answer)}`);
  }
  const times: Times = [];
  for (const [name, input] of Object.entries(inputs)) {
    times.push([`The MCP tool \`${name}\``, await repeat(rounds, () => timed(() => use(name, input)))]);
  }
  return times;
}

async function commands(product: Installation, { release }: Examples, rounds: number): Promise<Times> {
  const env = { ...cleanEnv(), BINDWATCH_URL: product.server.url, BINDWATCH_KEY: ADMIN_KEY };
  function run(args: string[], input?: string) {
    const { stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { env, input, encoding: "utf8" });
    assert.ok(stdout !== "" && stderr === "", `${args[0]}: ${stderr}`);
    return stdout;
  }
  async function start() {
    const began = performance.now();
    const replica = await startServer({ databaseUrl: product.databaseUrl });
    const elapsed = performance.now() - began;
    await replica.stop();
    return elapsed;
  }
  const rules = run(["config", "export"]).replace(/^channels:(?:.*\n?)(?:[ -].*\n?)*/m, "");
  const cases: Record<string, () => unknown> = {
    "--help": () => run(["--help"]),
    gate: () => run(["gate", "--service", release.service, "--release", release.release]),
    "config export": () => run(["config", "export"]),
    "config apply": () => run(["config", "apply", "-"], rules),
  };
  const times: Times = [["`bindwatch start`, until it listens", await repeat(rounds, start)]];
  for (const [name, command] of Object.entries(cases)) {
    times.push([`\`bindwatch ${name}\``, await repeat(rounds, () => timed(command))]);
  }
  return times;
}

export function measureInterfaces(size: Size) {
  async function measure(product: Installation): Promise<Times> {
    const examples = await examplesIn(product);
    const times: Times = [];
    for (const part of [pages, tools, commands]) times.push(...(await part(product, examples, size.longRounds)));
    return times;
  }
  return withHistories(size, async (smallDir, largeDir): Promise<Figure[]> => {
    const large = await withInstallation(measure, largeDir);
    const small = new Map(size.quick ? large : await withInstallation(measure, smallDir));
    return large.map(([what, samples]) => ({
      ...{ what, samples, unit: " ms" },
      detail: size.quick ? "" : `${round(median(small.get(what) ?? []))} ms at a tenth of the calls`,
    }));
  });
}
