import { parseArgs } from "node:util";
import { detectionMinutes, falseFirings, installationFirings, type Rise } from "./experiments";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const [months, trials] = values.quick ? [1, 11] : [4, 41];

function check(holds: boolean, target: string) {
  if (holds) return;
  console.error(`Missed: ${target}`);
  process.exitCode = 1;
}

function quantile(all: number[], share: number) {
  const value = all.toSorted((a, b) => a - b)[Math.floor(share * all.length)];
  return Number.isFinite(value) ? Number(value) : "over 240";
}

async function steady() {
  const table = [];
  for (const linked of [true, false]) {
    let [firings, days] = [0, 0];
    for (const perMinute of [0.2, 2, 20]) {
      const found = await falseFirings(perMinute, perMinute < 20 ? 3 * months : months, linked);
      table.push({ "conversations a minute": perMinute, linked, ...found });
      firings += found.spike;
      days += found.days;
    }
    if (linked) check(firings <= days / 100, "at most 1 false firing in 100 series-days");
  }
  console.log("False firings on steady traffic");
  console.table(table);
}

const RISES: (Rise & { target?: number })[] = [
  { perMinute: 20, share: 0.2, target: 5 },
  { perMinute: 2, share: 0.9, target: 5 },
  { perMinute: 20, share: 0.2, newOnly: true },
  { perMinute: 2, share: 0.9, newOnly: true },
  { perMinute: 2, share: 0.9, linked: false },
  { perMinute: 20, share: 0.06 },
  { perMinute: 20, share: 0.04 },
  { perMinute: 2, share: 0.2 },
  { perMinute: 2, share: 0.06 },
  { perMinute: 0.2, share: 0.9 },
  { perMinute: 0.2, share: 0.2 },
];

async function rises() {
  const table = [];
  for (const { target, ...rise } of values.quick ? RISES.filter((rise) => rise.target) : RISES) {
    const { spike, ratio } = await detectionMinutes(rise, trials);
    const median = quantile(spike, 0.5);
    table.push({
      ...rise,
      median,
      "90th percentile": quantile(spike, 0.9),
      "ratio rule's median": quantile(ratio, 0.5),
    });
    if (target)
      check(
        Number(median) <= target,
        `a rise to ${rise.share} at ${rise.perMinute} a minute found in ${target} minutes`,
      );
  }
  console.log(`Minutes to find a rise, over ${trials} trials`);
  console.table(table);
}

async function installation() {
  const firings = await installationFirings();
  console.log("False firings of the default rules on 10 services and 2,000 accounts, in a month");
  console.table([firings]);
  check(firings.page <= 1, "at most 1 false page a month");
}

const parts = new Map(Object.entries({ steady, rises, installation }));
for (const name of positionals.length > 0 ? positionals : parts.keys()) {
  const part = parts.get(name);
  if (!part) throw new Error(`No part is called ${name}. The parts are ${[...parts.keys()].join(", ")}.`);
  await part();
}
