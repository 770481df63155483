import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { startAgents } from "../support/agents";
import { freshDatabase } from "../support/database";
import { signedInPerson } from "../support/people";
import { PATIENTLY, query } from "../support/processes";
import { ADMIN_KEY, ROOT } from "../support/server";
import { serverForTest } from "../support/server-for-test";
import { expectExactly } from "./audit";
import { sendSome, startLoad } from "./load";

const [OLD, NEW] = ["o", "n"].map((letter) => letter.repeat(32));

test("replicas go through a rotation without losing a call or a session", async () => {
  const { url: databaseUrl } = await freshDatabase({ migrated: false });
  const start = (secrets: string) => serverForTest({ databaseUrl, env: { BINDWATCH_ENCRYPTION_KEY: secrets } });
  const first = await start(`${OLD},${NEW}`);
  const { cookie } = await signedInPerson(first, "viewer");
  const load = startLoad(first.url, 200);
  const second = await start(`${NEW},${OLD}`);
  await load.progress();
  expect((await first.api("/api/v1/health")).status).toBe(200);
  const calls = await load.finish();
  await Promise.all([first.stop(), second.stop()]);

  const last = await start(NEW);
  await expectExactly([...calls, ...(await sendSome(last.url))], last, databaseUrl);
  expect((await fetch(last.url, { headers: { cookie }, redirect: "manual" })).status).toBe(200);
});

test("running conversations get no false break from a rotation or a loss, and a true one is still named", async () => {
  const { url: databaseUrl } = await freshDatabase({ migrated: false });
  let server = await serverForTest({ databaseUrl, env: { BINDWATCH_ENCRYPTION_KEY: OLD } });
  const { chat, flush } = startAgents({ url: server.url, key: ADMIN_KEY });
  async function causes() {
    expect((await flush()).dropped).toBe(0);
    await expect.poll(() => query(databaseUrl, "select from diagnosis_queue"), PATIENTLY).toHaveLength(0);
    return (await query(databaseUrl, "select cause from findings order by time")).map(({ cause }) => cause);
  }
  async function restart(env: Record<string, string>) {
    await causes();
    await server.stop();
    server = await serverForTest({ databaseUrl, env, port: Number(new URL(server.url).port) });
  }
  const [healthy, first, second] = [await chat().turns(2), await chat().turns(2), await chat().turns(2)];

  await restart({ BINDWATCH_ENCRYPTION_KEY: `${NEW},${OLD}` });
  await healthy.turns(2);
  await first.redate();
  expect(await causes()).toEqual(["system_rerendered"]);

  await restart({ BINDWATCH_ENCRYPTION_KEY: "x".repeat(32), BINDWATCH_ENCRYPTION_KEY_LOST: "1" });
  await healthy.turns(2);
  await second.redate();
  expect(await causes()).toEqual(["system_rerendered", "unknown"]);
  expect(await query(databaseUrl, "select from calls")).toHaveLength(12);
});

/** The server's environment in compose.yaml, filled in as Compose does it. */
function composeEnv(given: Record<string, string>): Record<string, string> {
  const { environment } = parse(readFileSync(path.join(ROOT, "compose.yaml"), "utf8")).services.bindwatch;
  const fill = (_: string, name: string, kind: string, text: string) => {
    if (!given[name] && kind === "?") throw new Error(`${name}: ${text}`);
    return given[name] || text;
  };
  const entries = Object.entries<string>(environment);
  return Object.fromEntries(entries.map(([name, value]) => [name, value.replace(/\$\{(\w+):([-?])(.*?)\}/g, fill)]));
}

test("compose.yaml asks for a secret, and passes on what a start needs, also after its loss", async () => {
  const { url: DATABASE_URL } = await freshDatabase({ migrated: false });
  const chosen = { POSTGRES_PASSWORD: "chosen" };
  expect(() => composeEnv(chosen)).toThrow(/^BINDWATCH_ENCRYPTION_KEY: .*openssl rand/);
  for (const secret of [
    { BINDWATCH_ENCRYPTION_KEY: OLD },
    { BINDWATCH_ENCRYPTION_KEY: NEW, BINDWATCH_ENCRYPTION_KEY_LOST: "1" },
  ]) {
    const env = { BINDWATCH_ENCRYPTION_KEY: undefined, ...composeEnv({ ...chosen, ...secret }), DATABASE_URL };
    const server = await serverForTest({ env });
    expect((await fetch(`${server.url}/api/v1/health`)).status).toBe(200);
    await server.stop();
  }
});
