import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startReceiver } from "../alerts/receivers";
import { freshDatabase } from "../support/database";
import { PATIENTLY, query } from "../support/processes";
import type { Server } from "../support/server";
import { serverForTest } from "../support/server-for-test";
import { expectExactly } from "./audit";
import { ACCOUNTS, startLoad } from "./load";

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

async function alertOnEachAccount(server: Server) {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const create = async (route: string, json: object): Promise<any> => (await server.api(route, { json })).json();
  const channel = await create("/api/v1/channels", { name: "Hook", type: "webhook", url: receiver.url });
  const threshold = { kind: "threshold", metric: "prefix_allowed_calls", above: 0, min_calls: 1 };
  const rule = await create("/api/v1/alert-rules", { ...threshold, group_by: ["account"], channels: [channel.id] });
  return {
    notified: () =>
      receiver.requests.flatMap(({ body: { data } }) => (data.rule.id === rule.id ? data.group.account : [])),
    async lastEvaluation() {
      const { rules }: any = await (await server.api("/api/v1/alert-rules")).json();
      return rules.find(({ id }: any) => id === rule.id).evaluated_at;
    },
  };
}

test("two replicas that start together on an empty database migrate once, count exactly and notify once", async () => {
  const { url: databaseUrl } = await freshDatabase({ migrated: false });
  const options = { databaseUrl, env: { BINDWATCH_WEBHOOK_ALLOW: "127.0.0.1" } };
  const replicas = await Promise.all([serverForTest(options), serverForTest(options)]);
  const migrated = replicas.map(({ output }) => Number(/"migrations":(\d+)/.exec(output.stderr)?.[1]) > 0);
  expect(migrated.sort()).toEqual([false, true]);

  const loads = [...replicas.map(({ url }) => url), await broadcastTo(replicas)].map((url) => startLoad(url));
  for (let round = 0; round < 5; round++) await Promise.all(loads.map((load) => load.progress()));
  const calls = (await Promise.all(loads.map((load) => load.finish()))).flat();
  for (const replica of replicas) await expectExactly(calls, replica, databaseUrl);

  const { notified, lastEvaluation } = await alertOnEachAccount(replicas[0]);
  await expect.poll(() => notified().length, PATIENTLY).toBeGreaterThanOrEqual(ACCOUNTS.length);
  // A second notification would come from the next evaluation, by either replica.
  await expect.poll(lastEvaluation, PATIENTLY).not.toBe(await lastEvaluation());
  const pending = "select from alert_deliveries where status <> 'delivered'";
  await expect.poll(() => query(databaseUrl, pending), PATIENTLY).toHaveLength(0);
  expect(notified().sort()).toEqual(ACCOUNTS);
});
