import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import postgres from "postgres";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { type EmbeddedOptions, startEmbedded } from "@/db/embedded/start";
import { isRunning, PATIENTLY, postgresPid } from "../../support/processes";
import { tempFolder } from "../../support/temp-folder";

afterEach(() => vi.unstubAllEnvs());

async function start(dataDir: string, options?: EmbeddedOptions) {
  const server = await startEmbedded(dataDir, options);
  onTestFinished(server.stop);
  async function value(query: string) {
    const sql = postgres(server.url, { max: 1, connect_timeout: 2 });
    const result = await sql
      .unsafe(query)
      .values()
      .finally(() => sql.end());
    return result[0]?.[0];
  }
  return { ...server, value };
}

test("is durable, closed to other users, and keeps its data across a restart", async () => {
  const dataDir = path.join(tempFolder(), "not/yet/made");
  const first = await start(dataDir);
  expect(await first.value("show fsync")).toBe("on");
  expect(await first.value("show listen_addresses")).toBe("");
  expect(await first.value("select 'ÉCOLE' ilike 'école'")).toBe(true);
  for (const folder of ["postgres", "run"]) expect(statSync(path.join(dataDir, folder)).mode & 0o777).toBe(0o700);

  await first.value("create table kept as select 7 as n");
  const pid = postgresPid(dataDir);
  await first.stop();
  expect(isRunning(pid)).toBe(false);
  expect(await (await start(dataDir)).value("select n from kept")).toBe(7);
});

test("runs the packaged binaries where the machine has none, and stays with the data's major", async () => {
  const dataDir = tempFolder();
  vi.stubEnv("BINDWATCH_POSTGRES_BIN", "packaged");
  const first = await start(dataDir);
  expect(await first.value("show server_version")).toMatch(/^18\./);
  await first.stop();

  vi.unstubAllEnvs();
  expect(await (await start(dataDir)).value("show server_version")).toMatch(/^18\./);
});

test("works in a folder whose path no socket could have", async () => {
  const dataDir = path.join(tempFolder(), `données, "old": 100% ${"x".repeat(120)}`);
  expect(await (await start(dataDir)).value("show data_directory")).toMatch(/données.*x\/postgres$/);
});

test.each(["", "packaged"])(
  "works inside a folder that is closed like root's home (binaries: %j)",
  async (binaries) => {
    vi.stubEnv("BINDWATCH_POSTGRES_BIN", binaries);
    const home = tempFolder();
    chmodSync(home, 0o700);
    const dataDir = path.join(home, "data");

    const first = await start(dataDir);
    await first.value("create table kept as select 7 as n");
    await first.stop();
    expect(await (await start(dataDir)).value("select n from kept")).toBe(7);
    expect(statSync(home).mode & 0o777).toBe(0o700);
  },
);

test("starts Postgres again when it is killed", async () => {
  const dataDir = tempFolder();
  const trouble: unknown[] = [];
  const server = await start(dataDir, { onTrouble: (error) => trouble.push(error) });
  await server.value("create table kept as select 7 as n");
  const killed = postgresPid(dataDir);
  process.kill(killed, "SIGKILL");

  await expect.poll(() => postgresPid(dataDir), PATIENTLY).not.toBe(killed);
  await expect.poll(() => server.value("select n from kept"), PATIENTLY).toBe(7);
  expect(String(trouble[0])).toContain("Postgres exited");
});

test("a stale process id that now belongs to something else neither blocks the start nor gets a signal", async () => {
  const dataDir = tempFolder();
  const first = await start(dataDir);
  const pidFile = path.join(dataDir, "postgres/postmaster.pid");
  const stale = readFileSync(pidFile, "utf8").replace(/^\d+/, String(process.pid));
  await first.stop();
  writeFileSync(pidFile, stale);
  const signalled = vi.fn();
  process.once("SIGINT", signalled);

  expect(await (await start(dataDir)).value("select 1")).toBe(1);
  expect(signalled).not.toHaveBeenCalled();
  process.off("SIGINT", signalled);
});

test("starting on a copy of a running database leaves the original running", async () => {
  const [dataDir, copy] = [tempFolder(), tempFolder()];
  const original = await start(dataDir);
  const pid = postgresPid(dataDir);
  cpSync(path.join(dataDir, "postgres"), path.join(copy, "postgres"), { recursive: true });

  expect(await (await start(copy)).value("select 1")).toBe(1);
  expect(await original.value("select 1")).toBe(1);
  expect(postgresPid(dataDir)).toBe(pid);
});

test("refuses a folder that holds something else, and leaves it alone", async () => {
  const dataDir = tempFolder();
  mkdirSync(path.join(dataDir, "postgres"));
  const notes = path.join(dataDir, "postgres/notes.txt");
  writeFileSync(notes, "mine");

  await expect(startEmbedded(dataDir)).rejects.toThrow("holds files that are not a Postgres database");
  await expect(startEmbedded(notes)).rejects.toThrow(`Cannot keep data in ${notes}`);
  expect(readFileSync(notes, "utf8")).toBe("mine");
  expect(statSync(notes).uid).toBe(process.getuid?.());
});

test("says why Postgres does not start", async () => {
  const dataDir = tempFolder();
  await (await start(dataDir)).stop();
  writeFileSync(path.join(dataDir, "postgres/postgresql.conf"), "no_such_setting = 1\n");
  await expect(startEmbedded(dataDir)).rejects.toThrow(/Postgres did not start: configuration file .* contains errors/);
  expect(existsSync(path.join(dataDir, "postgres/PG_VERSION"))).toBe(true);
});
