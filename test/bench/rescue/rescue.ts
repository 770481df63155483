import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { promisify } from "node:util";
import { Random } from "@/simulator";
import { PYTHON, python } from "../../python/python";
import { type Figure, median, ratios, round, type Size } from "../figure";
import { conversation } from "../hook/stage";

const HISTORY_BYTES = 400_000;
/** The simulator's are far shorter than the API's, and finding them is all that rescue costs a healthy call. */
const SIGNATURE_CHARS = 1_000;

/** Milliseconds of the hook's CPU for a call: without rescue, with it, and for a conversation that it mends. */
type Round = Record<"off" | "healthy" | "mended", number>;

function withSignatures(request: object, seed: string) {
  const random = new Random(seed);
  return JSON.parse(JSON.stringify(request), (key, value) =>
    key === "signature" ? random.token(SIGNATURE_CHARS) : value,
  );
}

async function runNode(input: string) {
  const running = promisify(execFile)(process.execPath, [path.join(import.meta.dirname, "service.mjs")], {
    env: {} as any,
  });
  running.child.stdin?.end(input);
  return (await running).stdout;
}

const SERVICES = {
  "The hook's": runNode,
  "The Python hook's": (input: string) => python([path.join(import.meta.dirname, "service.py")], { input }),
};

export async function measureRescue({ quick, rounds }: Size): Promise<Figure[]> {
  const { request, message } = conversation(HISTORY_BYTES);
  const server = createServer((incoming, response) =>
    incoming.resume().on("end", () => response.end('{"accepted":0}')),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const input = JSON.stringify({
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    healthy: withSignatures(request, "healthy"),
    stale: withSignatures({ ...request, system: "Edited", thinking: { type: "adaptive" } }, "stale"),
    answer: { ...message, input_transformations: [] },
    refusal: { message: "messages.1.content.0: The block is bound to a different conversation." },
    calls: quick ? 20 : 400,
    rounds,
  });
  const figures: Figure[] = [];
  try {
    for (const [whose, run] of Object.entries(SERVICES)) {
      if (run !== runNode && !existsSync(PYTHON)) continue;
      const result: { rounds: Round[]; refusals: number } = JSON.parse(await run(input));
      assert.equal(result.refusals, 1, "The stale conversation must be refused once, and mended from then on");
      const ms = (name: keyof Round) => result.rounds.map((each) => each[name]);
      const [off, healthy, mended] = [ms("off"), ms("healthy"), ms("mended")].map((each) => round(median(each)));
      figures.push({
        what: `${whose} CPU for a healthy call with a 400 KB history while it rescues another, against rescue off`,
        samples: ratios(ms("healthy"), ms("off")),
        target: { atMost: 1.1 },
        detail: `${healthy} ms against ${off} ms; a mended call takes ${mended} ms`,
      });
    }
  } finally {
    server.close().closeAllConnections();
  }
  return figures;
}
