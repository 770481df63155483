import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { event } from "../support/events";
import { PATIENTLY, postgresPid, postgresProcesses } from "../support/processes";
import { countCalls, serverForTest } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";
import { expectExactly } from "./audit";
import { startLoad } from "./load";

const KILLS = 3;

test("kill -9 of the app in mid-load loses nothing and doubles nothing", async () => {
  const dataDir = tempFolder();
  let server = await serverForTest({ dataDir });
  const port = Number(new URL(server.url).port);
  const load = startLoad(server.url);
  for (let kill = 0; kill < KILLS; kill++) {
    await load.progress();
    await server.stop("SIGKILL");
    server = await serverForTest({ dataDir, port });
  }
  await load.progress();
  await expectExactly(await load.finish(), server);
});

test("kill -9 of Postgres in mid-load loses nothing, and the app carries on", async () => {
  const server = await serverForTest();
  const load = startLoad(server.url);
  for (let kill = 0; kill < KILLS; kill++) {
    await load.progress();
    const signal = await postgresProcesses(server.dataDir);
    await load.progress();
    const killed = postgresPid(server.dataDir);
    signal("SIGKILL");
    await expect.poll(() => postgresPid(server.dataDir), PATIENTLY).not.toBe(killed);
  }
  await load.progress();
  await expectExactly(await load.finish(), server);
});

test("SIGTERM takes no new requests, and finishes the one in flight", async () => {
  const dataDir = tempFolder();
  const server = await serverForTest({ dataDir });
  const headers = { authorization: `Bearer ${server.adminKey}`, expect: "100-continue" };
  const request = http.request(`${server.url}/api/v1/events`, { method: "POST", headers });
  await once(request, "continue");

  const exitCode = server.stop("SIGTERM");
  await expect.poll(() => fetch(server.url).catch(() => "refused"), PATIENTLY).toBe("refused");
  const [response] = await once(request.end(JSON.stringify([event(), event()])), "response");
  expect(await json(response)).toMatchObject({ accepted: 2 });
  expect(await exitCode).toBe(0);
  expect(await countCalls(await serverForTest({ dataDir }))).toBe(2);
});
