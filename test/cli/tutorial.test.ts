import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Simulator } from "@/simulator";
import { freshDatabase } from "../support/database";
import { firstSteps } from "../support/first-steps";
import { PATIENTLY } from "../support/processes";
import { cleanEnv, ROOT } from "../support/server";
import { serverForTest, totals } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";

const { url: databaseUrl } = await freshDatabase();
const page = readFileSync(path.join(ROOT, "docs/tutorial.md"), "utf8");

test("the tutorial's commands lead from the first call to a fixed bug", async () => {
  const server = await serverForTest({ databaseUrl });
  const simulator = await new Simulator().listen();
  onTestFinished(() => simulator.close());
  const pasted = /export BINDWATCH_URL=.*/.exec(await firstSteps(server, databaseUrl))?.[0];
  const blocks = [...page.matchAll(/```sh\n(.*?)```/gs)].map(([, commands]) => commands);
  expect(blocks).toHaveLength(5);
  const script = [pasted, `export ANTHROPIC_BASE_URL=${simulator.url}`, ...blocks].join("\n");
  const { stdout, stderr } = await promisify(execFile)("sh", ["-ec", script.replaceAll("/tmp/", `${tempFolder()}/`)], {
    cwd: ROOT,
    env: cleanEnv(),
  });
  expect(stdout).toMatch(/The agent is stuck.*0 breaks/s);
  expect(stderr).toMatch(/bound to a different conversation.*sent on mended/s);

  const range = `from=2020-01-01&to=${new Date().toISOString()}`;
  const read = async (route: string) => (await (await server.api(`/api/v1/${route}${range}`)).json()).rows;
  await expect
    .poll(() => read("causes?"), PATIENTLY)
    .toMatchObject([{ cause: "system_rerendered", path: "system.0", since_release: "1.1" }]);
  expect(await totals(server)).toMatchObject({ coverage: 1, prefix_rejected_calls: 2, rescued_calls: 4 });
  await expect
    .poll(() => read("conversations?model=claude-fable-5-2&"), PATIENTLY)
    .toMatchObject([{ state: "recovered" }]);
  const releases = await read("metrics?group_by=release&");
  expect(Object.fromEntries(releases.map((row) => [row.release, row.prefix_allowed_calls > 0]))).toEqual({
    "1.0": false,
    "1.1": true,
    "1.2": false,
  });
});
