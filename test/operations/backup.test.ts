import { rmSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { signedInPerson } from "../support/people";
import { serverForTest } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";
import { expectExactly } from "./audit";
import { sendSome } from "./load";
import { runFromManual } from "./manual";

test("a stopped copy of the embedded database restores in another place", async () => {
  const [original, backups] = [tempFolder(), tempFolder()];
  const server = await serverForTest({ dataDir: original });
  const { cookie } = await signedInPerson(server, "viewer");
  const calls = await sendSome(server.url);
  await server.stop();
  runFromManual("Back up a stopped copy", backups, { DATA_DIR: original });
  rmSync(original, { recursive: true });

  const dataDir = path.join(tempFolder(), "restored");
  runFromManual("Restore a stopped copy", backups, { NEW_DIR: dataDir });
  const restored = await serverForTest({ dataDir });
  await expectExactly([...calls, ...(await sendSome(restored.url))], restored);
  expect((await fetch(restored.url, { headers: { cookie }, redirect: "manual" })).status).toBe(200);
});
