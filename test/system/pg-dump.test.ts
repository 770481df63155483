import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startEmbedded } from "@/db/embedded/start";
import { expectExactly } from "../server/audit";
import { sendSome } from "../server/load";
import { runFromManual } from "../server/manual";
import { serverForTest } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";

/** As a user starts it: the embedded server makes its own secret. */
const env = { BINDWATCH_ENCRYPTION_KEY: undefined };

async function restoreToNewServer(backups: string) {
  const { url, stop } = await startEmbedded(tempFolder());
  onTestFinished(stop);
  runFromManual("Restore a dump into an empty external database", backups, { DATABASE_URL: url });
  return url;
}

test("pg_dump moves a running embedded database to an external server, and backs that one up", async () => {
  const backups = tempFolder();
  const server = await serverForTest({ env });
  const secret = readFileSync(path.join(server.dataDir, "encryption-key"), "utf8");
  const calls = await sendSome(server.url);
  runFromManual("Dump the embedded database", backups, { DATA_DIR: server.dataDir });
  await server.stop();

  runFromManual("Dump an external database", backups, { DATABASE_URL: await restoreToNewServer(backups) });
  const databaseUrl = await restoreToNewServer(backups);
  const moved = await serverForTest({ databaseUrl, env: { BINDWATCH_ENCRYPTION_KEY: secret } });
  await expectExactly([...calls, ...(await sendSome(moved.url))], moved, databaseUrl);
});

test("a dump of the embedded database restores into another embedded one", async () => {
  const [backups, dataDir] = [tempFolder(), tempFolder()];
  const server = await serverForTest({ env });
  const SECRET_COPY = path.join(tempFolder(), "secret");
  runFromManual("Keep the embedded server's secret", backups, { DATA_DIR: server.dataDir, SECRET_COPY });
  const calls = await sendSome(server.url);
  runFromManual("Dump the embedded database", backups, { DATA_DIR: server.dataDir });
  await server.stop();

  const empty = await serverForTest({ dataDir, env });
  runFromManual("Restore a dump into the embedded database", backups, { NEW_DIR: dataDir });
  expect(await empty.stop()).toBe(0);
  runFromManual("Give a restored embedded database its secret", backups, { NEW_DIR: dataDir, SECRET_COPY });
  const restored = await serverForTest({ dataDir, env });
  await expectExactly([...calls, ...(await sendSome(restored.url))], restored);
});
