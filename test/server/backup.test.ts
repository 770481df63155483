import { readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { signedInPerson } from "../support/people";
import type { Server } from "../support/server";
import { serverForTest, startFailure } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";
import { expectExactly } from "./audit";
import { sendSome } from "./load";
import { runFromManual } from "./manual";

/** As a user starts it: the embedded server makes its own secret. */
const env = { BINDWATCH_ENCRYPTION_KEY: undefined };

async function stateOf(server: Server, cookie: string) {
  const { status } = await fetch(server.url, { headers: { cookie }, redirect: "manual" });
  const { locked_channels } = await (await server.api("/api/v1/health/details")).json();
  return { signedIn: status === 200, locked_channels };
}

test("a stopped copy holds no secret, and restores with every call, with the secret or after its loss", async () => {
  const [original, backups, safe] = [tempFolder(), tempFolder(), tempFolder()];
  const server = await serverForTest({ dataDir: original, env });
  const { cookie } = await signedInPerson(server, "viewer");
  const pager = { name: "Pager", type: "pagerduty", routing_key: "a-routing-key-to-look-for", paused: true };
  expect((await server.api("/api/v1/channels", { json: pager })).ok).toBe(true);
  const calls = await sendSome(server.url);
  await server.stop();
  const SECRET_COPY = path.join(safe, "secret");
  expect(statSync(path.join(original, "encryption-key")).mode & 0o777).toBe(0o600);
  runFromManual("Keep the embedded server's secret", backups, { DATA_DIR: original, SECRET_COPY });
  runFromManual("Back up a stopped copy", backups, { DATA_DIR: original });
  rmSync(original, { recursive: true });

  const copy = gunzipSync(readFileSync(path.join(backups, "bindwatch.tar.gz")));
  const token = /session_token=(\w+)/.exec(cookie)?.[1] as string;
  const sought = [calls[0].id, pager.routing_key, token, readFileSync(SECRET_COPY, "utf8").trim()];
  expect(sought.filter((text) => copy.includes(text))).toEqual([calls[0].id]);

  const [dataDir, withoutSecret] = [path.join(tempFolder(), "restored"), path.join(tempFolder(), "restored")];
  for (const NEW_DIR of [dataDir, withoutSecret]) runFromManual("Restore a stopped copy", backups, { NEW_DIR });
  expect(await startFailure({ dataDir, env })).toMatch(/encryption-key.*BINDWATCH_ENCRYPTION_KEY_LOST=1/);
  runFromManual("Give a restored embedded database its secret", backups, { NEW_DIR: dataDir, SECRET_COPY });
  const restored = await serverForTest({ dataDir, env });
  await expectExactly([...calls, ...(await sendSome(restored.url))], restored);
  expect(await stateOf(restored, cookie)).toEqual({ signedIn: true, locked_channels: 0 });
  await restored.stop();

  const lost = await serverForTest({ dataDir: withoutSecret, env: { ...env, BINDWATCH_ENCRYPTION_KEY_LOST: "1" } });
  await expectExactly([...calls, ...(await sendSome(lost.url))], lost);
  expect(await stateOf(lost, cookie)).toEqual({ signedIn: false, locked_channels: 1 });
  expect(await stateOf(lost, (await signedInPerson(lost, "viewer")).cookie)).toMatchObject({ signedIn: true });
});
