import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { freshDatabase } from "../support/database";
import type { Server } from "../support/server";
import { serverForTest } from "../support/server-for-test";
import { expectExactly } from "./audit";
import { startLoad } from "./load";

async function serve(listener: http.RequestListener) {
  const server = http.createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The worst of load balancers: it sends every batch to all the replicas at once. */
function broadcastTo(replicas: Server[]) {
  return serve(async (request, response) => {
    const init = { method: "POST", headers: { "content-encoding": "gzip" }, body: await buffer(request) };
    const answers = await Promise.all(replicas.map((replica) => replica.api("/api/v1/events", init as RequestInit)));
    const bodies = await Promise.all(answers.map((answer) => answer.text()));
    response.writeHead(Math.max(...answers.map(({ status }) => status))).end(bodies[0]);
  });
}

test("two replicas that start together on an empty database migrate once and count exactly", async () => {
  const { url: databaseUrl } = await freshDatabase({ migrated: false });
  const replicas = await Promise.all([serverForTest({ databaseUrl }), serverForTest({ databaseUrl })]);
  const migrated = replicas.map(({ output }) => Number(/"migrations":(\d+)/.exec(output.stderr)?.[1]) > 0);
  expect(migrated.sort()).toEqual([false, true]);

  const loads = [...replicas.map(({ url }) => url), await broadcastTo(replicas)].map((url) => startLoad(url));
  for (let round = 0; round < 5; round++) await Promise.all(loads.map((load) => load.progress()));
  const calls = (await Promise.all(loads.map((load) => load.finish()))).flat();
  for (const replica of replicas) await expectExactly(calls, replica, databaseUrl);
});
