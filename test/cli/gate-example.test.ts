import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { expectExampleCaught } from "../support/example-agent";

test("the TypeScript example fails while it edits its history, passes once fixed, and reports to no server", async () => {
  let requests = 0;
  const dashboard = createServer((_request, response) => {
    requests++;
    response.end("{}");
  });
  await new Promise<void>((resolve) => dashboard.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void dashboard.close());
  await expectExampleCaught(["node_modules/.bin/tsx", "examples/typescript/agent.ts"], {
    BINDWATCH_URL: `http://127.0.0.1:${(dashboard.address() as AddressInfo).port}`,
    BINDWATCH_KEY: "bw_key",
  });
  expect(requests).toBe(0);
});
