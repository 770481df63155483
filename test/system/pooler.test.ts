import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { onTestFinished, test, vi } from "vitest";
import { prepareLayout } from "@/db/embedded/layout";
import { startEmbedded } from "@/db/embedded/start";
import { expectExactly } from "../server/audit";
import { sendSome } from "../server/load";
import { PATIENTLY, query } from "../support/processes";
import { serverForTest } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";

async function startPgBouncer(dataDir: string) {
  const { sockets, owner } = prepareLayout(dataDir);
  const config = path.join(tempFolder(), "pgbouncer.ini");
  writeFileSync(
    config,
    `[databases]
postgres = host=${sockets} user=postgres
[pgbouncer]
unix_socket_dir = ${sockets}
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = 4
`,
  );
  // Debian keeps it in /usr/sbin.
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const pooler = spawn("pgbouncer", [config], { ...owner, env, cwd: "/", stdio: "ignore" });
  await once(pooler, "spawn");
  onTestFinished(() => void pooler.kill());
  const url = `postgres://postgres@localhost:6432/postgres?host=${sockets}`;
  await vi.waitFor(() => query(url, "select"), PATIENTLY);
  return url;
}

test("two replicas migrate, ingest and answer through PgBouncer in transaction mode", async () => {
  const dataDir = tempFolder();
  const postgres = await startEmbedded(dataDir);
  onTestFinished(postgres.stop);
  const databaseUrl = await startPgBouncer(dataDir);

  const replicas = await Promise.all([serverForTest({ databaseUrl }), serverForTest({ databaseUrl })]);
  const calls = (await Promise.all(replicas.map(({ url }) => sendSome(url)))).flat();
  for (const replica of replicas) await expectExactly(calls, replica, postgres.url);
});
