import { afterAll, expect, it } from "vitest";
import { MOST_GROUPS } from "@/api/health/gauges";
import { HOUR_MS } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { entry, event } from "../support/events";
import { type Server, startServer } from "../support/server";

const { url: databaseUrl } = await freshDatabase();
const [one, other] = [await startServer({ databaseUrl }), await startServer({ databaseUrl })];
afterAll(() => Promise.all([one.stop(), other.stop()]));

async function samples(server: Server, start: string) {
  const lines = (await (await server.api("/metrics")).text()).split("\n");
  return lines.filter((line) => line.startsWith(`bindwatch_${start}`));
}

const labels = 'environment="production",service="agent",model="claude-fable-5-1"';

it("gives the same counts from every replica, for each window, and none that is unknown", async () => {
  const ago = (hours: number, fields: object = {}) =>
    event({ environment: "production", service: "agent", time: Date.now() - hours * HOUR_MS, ...fields });
  await one.api("/api/v1/events", { json: [ago(0.001, { input_transformations: [entry(), entry()] }), ago(0.5)] });
  await other.api("/api/v1/events", { json: [ago(5), ago(25)] });

  for (const server of [one, other]) {
    expect(await samples(server, "calls{")).toEqual([
      `bindwatch_calls{window="5m",${labels}} 1`,
      `bindwatch_calls{window="1h",${labels}} 2`,
      `bindwatch_calls{window="24h",${labels}} 3`,
    ]);
  }
  expect(await samples(other, 'dropped_blocks{window="1h"')).toEqual([
    `bindwatch_dropped_blocks{window="1h",${labels}} 2`,
  ]);
  expect(await samples(one, "breaks")).toEqual([]);
});

it("counts the current releases apart, and leaves out one that has stopped", async () => {
  const on = (release: string, hours: number) =>
    event({
      environment: "eu",
      service: "canary",
      account: "canary",
      release,
      time: Date.now() - hours * HOUR_MS,
      input_transformations: [entry()],
    });
  await one.api("/api/v1/events", { json: [on("old", 30), on("1.0", 0.5), on("1.1", 0.001)] });
  expect((await samples(other, "release_prefix_mismatch_calls")).filter((line) => line.includes("canary"))).toEqual([
    'bindwatch_release_prefix_mismatch_calls{window="5m",environment="eu",service="canary",release="1.1"} 1',
    'bindwatch_release_prefix_mismatch_calls{window="1h",environment="eu",service="canary",release="1.0"} 1',
    'bindwatch_release_prefix_mismatch_calls{window="1h",environment="eu",service="canary",release="1.1"} 1',
  ]);
  await one.api("/api/v1/erasures", { json: { account: "canary" } });
});

it("stays bounded under a flood of labels and loss reasons, with exact sums", async () => {
  const events = Array.from({ length: 400 }, (_, i) => event({ service: `service-${i}`, time: Date.now() - 1000 }));
  await one.api("/api/v1/events", {
    json: { events, sender: { id: "s", losses: { made_up: 2, new_word: 3, refused: 1 } } },
  });

  const calls = await samples(other, 'calls{window="24h"');
  expect(calls).toHaveLength(MOST_GROUPS + 1);
  expect(calls[0]).toBe(`bindwatch_calls{window="24h",${labels}} 3`);
  expect(calls.at(-1)).toBe(`bindwatch_calls{window="24h",overflow="true"} ${400 - (MOST_GROUPS - 1)}`);
  expect((await samples(other, "hook_losses")).filter((line) => !line.endsWith(" 0"))).toEqual([
    'bindwatch_hook_losses{reason="refused"} 1',
    'bindwatch_hook_losses{reason="other"} 5',
  ]);
});

it("adds up what every replica refused", async () => {
  for (const server of [one, other]) await server.api("/api/v1/events", { json: [event({ time: "1999-01-01" })] });
  await expect
    .poll(() => samples(one, "refused_events"), { timeout: 30_000 })
    .toContain('bindwatch_refused_events{reason="time_too_old"} 2');
});
