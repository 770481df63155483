/** `npm run bench -- [--quick] [--only PART,PART]`. docs/performance.md gives the method. */
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { buildProduct } from "../support/server";
import { type Figure, type Size, TABLE_HEAD, tableRow } from "./figure";
import { measureHook } from "./hook/hook";
import { measureProxy } from "./hook/proxy";
import { measurePython } from "./python/python";
import { measureRescue } from "./rescue/rescue";
import { measureDisk } from "./server/disk";
import { measureIngest } from "./server/ingest";
import { measureInterfaces } from "./server/interfaces";
import { measureLimits } from "./server/limits";
import { measureLive } from "./server/live";
import { measureMemory } from "./server/memory";
import { measureQueries } from "./server/queries";
import { measureReads } from "./server/reads";

const PARTS: Record<string, (size: Size) => Promise<Figure[]>> = {
  ingest: measureIngest,
  reads: measureReads,
  limits: measureLimits,
  interfaces: measureInterfaces,
  // It adds calls to the history that the three before it read.
  queries: measureQueries,
  disk: measureDisk,
  live: measureLive,
  hook: measureHook,
  proxy: measureProxy,
  python: measurePython,
  rescue: measureRescue,
  memory: measureMemory,
};

const { values } = parseArgs({ options: { quick: { type: "boolean", default: false }, only: { type: "string" } } });
const size = values.quick ? { quick: true, rounds: 1, longRounds: 1 } : { quick: false, rounds: 5, longRounds: 3 };
const chosen = (values.only?.split(",") ?? Object.keys(PARTS)).map((name) => {
  const measure = PARTS[name];
  if (!measure) throw new Error(`--only takes: ${Object.keys(PARTS).join(", ")}`);
  return measure;
});

await buildProduct();
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
if (size.quick) console.log("A quick run checks the answers at a small size. Its figures mean little.");
console.log(`\n${TABLE_HEAD}`);
for (const measure of chosen) for (const figure of await measure(size)) console.log(tableRow(figure));
