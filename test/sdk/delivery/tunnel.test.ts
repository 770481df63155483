import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { post } from "@/sdk/delivery/post";
import { proxyFor } from "@/sdk/delivery/tunnel";
import { startTlsProxy } from "../../support/tls-proxy";
import { startConnectProxy } from "../connect-proxy";
import { startCollector } from "../support";

beforeEach(() => {
  for (const name of ["https_proxy", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
});
afterEach(() => void vi.unstubAllEnvs());

test.each([
  ["https://watch.example.com", "", true],
  ["http://watch.example.com", "", false],
  ["https://watch.example.com", "*", false],
  ["https://watch.example.com", "localhost, Example.com", false],
  ["https://watch.example.com", ".example.com", false],
  ["https://watch.example.com", "*.example.com:443", false],
  ["https://watch.example.com", "example.com:8443,ample.com,", true],
  ["https://[::1]:4680", "::1", false],
])("%s with NO_PROXY=%s goes through the proxy: %s", (url, exempt, proxied) => {
  vi.stubEnv("HTTPS_PROXY", "127.0.0.1:3128");
  vi.stubEnv("NO_PROXY", exempt);
  expect(proxyFor(new URL(url))?.href).toBe(proxied ? "http://127.0.0.1:3128/" : undefined);
});

test("a proxy's refusal is named, and the server's certificate is still checked", async () => {
  const server = await startTlsProxy();
  server.forwardTo((await startCollector()).url);
  const proxy = await startConnectProxy("me:p@ss");
  const send = () => post({ eventsUrl: new URL(server.url), key: "test-key" }, "{}");
  vi.stubEnv("HTTPS_PROXY", `http://${proxy.host}`);
  expect(await send()).toEqual({ status: 0, summary: "HTTPS_PROXY answered 407" });
  vi.stubEnv("HTTPS_PROXY", `http://me:p%40ss@${proxy.host}`);
  expect(await send()).toEqual({ status: 0, summary: "DEPTH_ZERO_SELF_SIGNED_CERT" });
});
