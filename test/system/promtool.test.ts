import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, it } from "vitest";
import { serverForTest } from "../support/server-for-test";

it("serves metrics that promtool accepts, whatever the labels hold", async () => {
  const server = await serverForTest();
  const services = ['a "quoted" one', "back\\slash\\", "two\nlines", "__proto__", "支援 🙂", "} 1"];
  const events = [...services, ...services, ...Array.from({ length: 120 }, (_, i) => `service-${i}`)].map(
    (service, i) => ({
      id: `msg_${i}`,
      time: Date.now() - 1000,
      model: "claude-fable-5-1",
      service,
    }),
  );
  await server.api("/api/v1/events", { json: events });

  const input = await (await server.api("/metrics")).text();
  expect(input).toContain('service="two\\nlines",model="claude-fable-5-1"} 2');
  expect(input).toContain('overflow="true"');
  const { error, status, stdout, stderr } = spawnSync("promtool", ["check", "metrics"], { input, encoding: "utf8" });
  expect({ error, status, output: stdout + stderr }).toEqual({ error: undefined, status: 0, output: "" });
});

it("has example alert rules that fire when they should, and only then", () => {
  const tests = path.join(import.meta.dirname, "prometheus-rules.yml");
  const { error, status, stdout, stderr } = spawnSync("promtool", ["test", "rules", tests], { encoding: "utf8" });
  expect({ error, status, output: stdout + stderr }).toMatchObject({
    error: undefined,
    status: 0,
    output: expect.stringContaining("SUCCESS"),
  });
});
