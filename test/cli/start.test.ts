import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import net, { type AddressInfo } from "node:net";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { version } from "@/package.json";
import { startSteps } from "@/server/welcome";
import { freshDatabase } from "../support/database";
import { event } from "../support/events";
import { firstSteps } from "../support/first-steps";
import { isRunning, postgresPid } from "../support/processes";
import { countCalls, serverForTest, startFailure } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";

async function occupyPort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: (server.address() as AddressInfo).port, release: () => once(server.close(), "close") };
}

test("a start into a log shows no secret, and the command that it names gives a working key once", async () => {
  const dataDir = tempFolder();
  const first = await serverForTest({ dataDir });
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(first.output.stdout).not.toMatch(/bw_|token=/);
  const key = /BINDWATCH_KEY=(\S+)/.exec(await firstSteps(first))?.[1] as string;
  const sent = await first.api("/api/v1/events", { json: event(), headers: { authorization: `Bearer ${key}` } });
  expect(await sent.json()).toMatchObject({ accepted: 1 });
  expect((await first.api("/api/v1/events")).status).toBe(405);
  expect(await first.stop()).toBe(0);

  const second = await serverForTest({ dataDir });
  expect(await firstSteps(second)).not.toMatch(/BINDWATCH_KEY|Ingest key/);
  expect(await countCalls(second)).toBe(1);
});

test("a start on a terminal shows the link and the key", async () => {
  const { db } = await freshDatabase();
  const { isTTY } = process.stdout;
  onTestFinished(() => void Object.assign(process.stdout, { isTTY }));
  process.stdout.isTTY = true;
  expect(await startSteps(db, "http://127.0.0.1:4680")).toEqual([
    expect.stringContaining("/sign-in/accept?token="),
    expect.stringMatching(/BINDWATCH_KEY=bw_(.*Monitor\(.*?environment[:= ]+"production"){2}/s),
  ]);
});

test("with DATABASE_URL it uses that server and leaves the data directory empty", async () => {
  const { db, url } = await freshDatabase({ migrated: false });
  const server = await serverForTest({ databaseUrl: url });
  await server.api("/api/v1/events", { json: event({ id: "msg_external" }) });
  expect([...(await db.$client`select id from calls`)]).toEqual([{ id: "msg_external" }]);
  expect(readdirSync(server.dataDir)).toEqual([]);
});

test("Ctrl-C on npm start stops everything that it started", async () => {
  const server = await serverForTest({ command: ["npm", "start", "--"], spawn: { detached: true } });
  const postgres = postgresPid(server.dataDir);
  // A terminal signals the whole process group.
  process.kill(-(server.process.pid as number), "SIGINT");
  await once(server.process, "close");
  expect(isRunning(postgres)).toBe(false);
  await expect(fetch(server.url)).rejects.toThrow();
});

test.each(["SIGTERM", "SIGKILL"] as const)("%s to npm alone stops the server too", async (signal) => {
  const server = await serverForTest({ command: ["npm", "start", "--"] });
  const postgres = postgresPid(server.dataDir);
  await server.stop(signal);
  expect(isRunning(postgres)).toBe(false);
  await expect(fetch(server.url)).rejects.toThrow();
});

test("after kill -9 the next start takes over from the Postgres left running", async () => {
  const dataDir = tempFolder();
  const first = await serverForTest({ dataDir });
  await first.api("/api/v1/events", { json: event() });
  const orphan = postgresPid(dataDir);
  await first.stop("SIGKILL");
  expect(isRunning(orphan)).toBe(true);

  const second = await serverForTest({ dataDir });
  expect(await countCalls(second)).toBe(1);
  expect(postgresPid(dataDir)).not.toBe(orphan);
});

describe("a mistake gets one line and exit code 2, and harms nothing", () => {
  test("a taken port", async () => {
    const dataDir = tempFolder();
    const { port, release } = await occupyPort();
    expect(await startFailure({ port, dataDir })).toContain(`port ${port}: the port is already in use`);
    expect(readdirSync(dataDir)).toEqual([]);
    await release();
  });

  test("a second start on the same data", async () => {
    const first = await serverForTest();
    const postgres = postgresPid(first.dataDir);
    expect(await startFailure({ dataDir: first.dataDir })).toContain("Another Bindwatch is already using");
    expect((await fetch(`${first.url}/api/v1/health`)).status).toBe(200);
    expect(postgresPid(first.dataDir)).toBe(postgres);
  });

  test("a bad DATABASE_URL, whose password is not repeated", async () => {
    const { port, release } = await occupyPort();
    await release();
    const refused = await startFailure({ databaseUrl: `postgres://me:hunter2@127.0.0.1:${port}/db` });
    expect(refused).toMatch(/Cannot use the database at DATABASE_URL: .*ECONNREFUSED/);
    const otherKind = await startFailure({ databaseUrl: `mysql://me:hunter2@127.0.0.1:${port}/db` });
    expect(otherKind).toContain("DATABASE_URL must look like postgres://");
    expect(refused + otherKind).not.toContain("hunter2");

    const { url } = await freshDatabase({ migrated: false });
    const misspelt = url.replace("bindwatch_test_", "misspelt_");
    expect(await startFailure({ databaseUrl: misspelt })).toMatch(/database "misspelt_\w+" does not exist/);
  });

  test("data of another Postgres major", async () => {
    const dataDir = tempFolder();
    mkdirSync(path.join(dataDir, "postgres"));
    writeFileSync(path.join(dataDir, "postgres/PG_VERSION"), "99\n");
    expect(await startFailure({ dataDir })).toContain("needs Postgres 99, which was not found on this machine");
    expect(readdirSync(path.join(dataDir, "postgres"))).toEqual(["PG_VERSION"]);
  });

  test.each([
    [{ args: ["--port", "80a"] }, "must be a number from 0 to 65535"],
    [{ args: ["--data-dir", ""] }, "must not be empty"],
    [{ env: { BINDWATCH_ADMIN_KEY: "short" } }, "at least 24 characters"],
    [{ env: { BINDWATCH_LOG_LEVEL: "loud" } }, "BINDWATCH_LOG_LEVEL must be one of"],
  ])("a wrong setting: %j", async (options, message) => {
    expect(await startFailure(options)).toContain(message);
  });
});

test("the log is JSON lines, and holds no key, link or password", async () => {
  const { url } = await freshDatabase({ migrated: false });
  const databaseUrl = new URL(url);
  databaseUrl.password ||= "unused-password";
  const server = await serverForTest({ databaseUrl: databaseUrl.href, env: { BINDWATCH_LOG_LEVEL: "debug" } });
  const printed = await firstSteps(server, url);
  const link = /http\S+token=(\S+)/.exec(printed) as RegExpExecArray;
  const key = /BINDWATCH_KEY=(\S+)/.exec(printed)?.[1] as string;
  await (await fetch(link[0])).text();
  await server.api("/api/v1/events", { json: event(), headers: { authorization: `Bearer ${key}` } });
  await countCalls(server);
  await server.stop();

  const lines = server.output.stderr.trim().split("\n");
  const entries = lines.map((line) => JSON.parse(line));
  expect(entries).toContainEqual(expect.objectContaining({ level: "debug", path: "/api/v1/events", status: 200 }));
  expect(entries).toContainEqual(expect.objectContaining({ level: "info", msg: "stopping" }));
  expect(entries).toContainEqual(expect.objectContaining({ level: "info", msg: "started", version }));
  for (const secret of [link[1], key, server.adminKey, `:${databaseUrl.password}@`]) {
    expect(server.output.stdout + server.output.stderr).not.toContain(secret);
  }
});
