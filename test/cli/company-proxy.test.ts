import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startConnectProxy } from "../sdk/connect-proxy";
import { freshDatabase } from "../support/database";
import { BIN, cleanEnv } from "../support/server";
import { serverForTest } from "../support/server-for-test";
import { startTlsProxy } from "../support/tls-proxy";

test("config and gate reach the server through HTTPS_PROXY, unless NO_PROXY names it", async () => {
  const server = await serverForTest({ databaseUrl: (await freshDatabase()).url });
  const [front, proxy] = [await startTlsProxy(), await startConnectProxy("me:secret")];
  front.forwardTo(server.url);
  const env = {
    ...cleanEnv(),
    ...{ BINDWATCH_URL: front.url, BINDWATCH_KEY: server.adminKey, NODE_EXTRA_CA_CERTS: front.certificateFile },
    ...{ https_proxy: "", HTTPS_PROXY: `http://me:secret@${proxy.host}`, no_proxy: "", NO_PROXY: "" },
  };
  const run = (args: string, more = {}) =>
    promisify(execFile)(process.execPath, [BIN, ...args.split(" ")], { env: { ...env, ...more } }).catch((end) => end);

  expect((await run("config export")).stdout).toContain("rules:");
  await run("gate --service agent --release 1");
  expect(proxy.tunnels).toEqual(Array(2).fill(new URL(front.url).host));
  expect((await run("config export", { NO_PROXY: "127.0.0.1" })).stdout).toContain("rules:");
  expect(proxy.tunnels).toHaveLength(2);
  expect(await run("config export", { HTTPS_PROXY: `http://${proxy.host}` })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("HTTPS_PROXY answered 407"),
  });
});
