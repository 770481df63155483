/** What `bindwatch proxy` adds to a streamed call, against an API on loopback that answers at once. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { BIN, cleanEnv } from "../../support/server";
import { type Figure, median, repeat, round, type Size, timed } from "../figure";
import { conversation, startStage } from "./stage";

async function addedDelay(kilobytes: number, { quick, rounds }: Size): Promise<Figure> {
  const { request, events } = conversation(kilobytes * 1000);
  const body = JSON.stringify({ ...request, stream: true });
  const stage = await startStage(events);
  const env = { ...cleanEnv(), BINDWATCH_URL: stage.url, BINDWATCH_KEY: "bw_benchmark" };
  const proxy = spawn(process.execPath, [BIN, "proxy", "--upstream", stage.url, "--port", "0"], { env });
  async function call(url: string) {
    await setTimeout(10);
    return timed(async () => {
      const headers = { "content-type": "application/json" };
      const response = await fetch(`${url}/v1/messages`, { method: "POST", headers, body });
      assert.match(await response.text(), /message_stop/);
    });
  }
  try {
    const url = /Forwarding (\S+)/.exec(String(await once(proxy.stdout, "data")))?.[1] as string;
    const typical = async (target: string) => median(await repeat(quick ? 3 : 50, () => call(target)));
    const pairs = await repeat(rounds, async () => ({ direct: await typical(stage.url), through: await typical(url) }));
    return {
      what: `The delay that the proxy adds to a streamed call of ${kilobytes} KB`,
      samples: pairs.map(({ direct, through }) => through - direct),
      unit: " ms",
      detail: `The call alone takes ${round(median(pairs.map(({ direct }) => direct)))} ms`,
    };
  } finally {
    proxy.kill();
    await once(proxy, "exit");
    stage.close();
  }
}

export async function measureProxy(size: Size) {
  return [await addedDelay(10, size), await addedDelay(400, size)];
}
