import { execFile } from "node:child_process";
import { once } from "node:events";
import https from "node:https";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { freshDatabase } from "../support/database";
import { event } from "../support/events";
import { firstSteps } from "../support/first-steps";
import { PASSWORD as password } from "../support/people";
import { BIN, cleanEnv } from "../support/server";
import { serverForTest } from "../support/server-for-test";
import { startTlsProxy } from "../support/tls-proxy";

test("behind a TLS proxy, the printed link leads to a session, a key, a stored event and its count", async () => {
  const proxy = await startTlsProxy();
  const env = { BINDWATCH_PUBLIC_URL: proxy.url };
  const { url: databaseUrl } = await freshDatabase();
  const server = await serverForTest({ databaseUrl, env });
  proxy.forwardTo(server.url);

  let cookie = "";
  async function visit(address: string, json?: object, origin = proxy.url) {
    const options = json ? { method: "POST", headers: { cookie, origin } } : { headers: { cookie } };
    const request = https.request(new URL(address, proxy.url), { ...options, ca: proxy.cert });
    const [response] = await once(request.end(JSON.stringify(json)), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  expect((await visit("/calls")).headers.location).toBe("/sign-in?next=%2Fcalls");
  const link = new URL(/\S+accept\?token=\w+/.exec(await firstSteps(server, databaseUrl))?.[0] as string);
  expect(link.origin).toBe(proxy.url);
  expect((await visit(link.href)).status).toBe(200);
  const token = link.searchParams.get("token");
  const [session] = (await visit("/api/auth/accept", { token, email: "a@example.com", password })).headers[
    "set-cookie"
  ];
  expect(session).toMatch(/^__Secure-.*; Secure/);
  [cookie] = session.split(";");

  const page = await visit("/setup");
  expect([page.status, page.headers["strict-transport-security"]]).toEqual([200, "max-age=31536000"]);
  expect(page.body).toContain(proxy.url);
  expect(page.body).not.toContain(server.url);

  const newKey = { name: "agent", scope: "ingest" };
  expect((await visit("/api/v1/keys", newKey, proxy.url.replace("https", "http"))).status).toBe(403);
  const { key } = JSON.parse((await visit("/api/v1/keys", newKey)).body);
  const sender = { BINDWATCH_URL: proxy.url, BINDWATCH_KEY: key, NODE_EXTRA_CA_CERTS: proxy.certificateFile };
  const sending = promisify(execFile)(process.execPath, [BIN, "import", "-"], { env: { ...cleanEnv(), ...sender } });
  sending.child.stdin?.end(JSON.stringify(event()));
  await sending;
  const counted = await visit(`/api/v1/metrics?from=${Date.now() - 3_600_000}&to=${Date.now()}`);
  expect(JSON.parse(counted.body).rows).toMatchObject([{ calls: 1 }]);

  expect((await visit("/api/auth/sign-out", {})).status).toBe(204);
  expect((await visit("/setup")).status).toBe(307);
});
