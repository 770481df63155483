import { parseArgs } from "node:util";
import { seeded } from "../../support/random";
import { DELIVERIES, lateTrial, restartFirings } from "./arrival";
import { detectionMinutes, falseFirings, installationFirings, type Rise } from "./experiments";
import { withPostgres } from "./postgres";
import { launchMinutes, QUIET_SHAPES, rollingDeployMinutes, standingTickets } from "./shapes";

const { values, positionals } = parseArgs({
  options: {
    quick: { type: "boolean" },
    rate: { type: "string" },
    unlinked: { type: "boolean" },
    seed: { type: "string", default: "0" },
  },
  allowPositionals: true,
});
const trials = values.quick ? 11 : 41;
const isChosen = ({ perMinute, linked = true }: { perMinute: number; linked?: boolean }) =>
  (!values.rate || perMinute === Number(values.rate)) && !(values.unlinked && linked);
const seed = Number(values.seed);
if (!Number.isInteger(seed)) throw new Error("--seed takes a whole number.");

function check(holds: boolean, target: string) {
  if (holds) return;
  console.error(`Missed: ${target}`);
  process.exitCode = 1;
}

function quantile(all: number[], share: number) {
  const value = all.toSorted((a, b) => a - b)[Math.floor(share * all.length)];
  return Number.isFinite(value) ? Number(value) : "over 240";
}

/** Each runs for so many months, or for one with `--quick`. */
const STEADY = [true, false].flatMap((linked) => [
  { perMinute: 0.2, months: 12, linked },
  { perMinute: 2, months: 12, linked },
  { perMinute: 20, months: 4, linked },
]);

async function steady() {
  const table = [];
  for (const { perMinute, months, linked } of STEADY.filter(isChosen)) {
    const found = await falseFirings(perMinute, values.quick ? 1 : months, linked, seed);
    table.push({ "conversations a minute": perMinute, linked, ...found });
    check(found.spike <= Math.floor(found.days / 360), `at most 1 false firing a year, at ${perMinute} a minute`);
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
  { perMinute: 0.2, share: 0.9, linked: false },
  { perMinute: 0.2, share: 0.2 },
];

async function rises() {
  const table = [];
  for (const { target, ...rise } of RISES.filter((rise) => isChosen(rise) && (rise.target || !values.quick))) {
    const { spike, ratio } = await detectionMinutes(rise, trials, seed);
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
  const days = values.quick ? 2 : 30;
  const firings = await installationFirings(days, seed);
  console.log(`False firings of the default rules on 10 services and 2,000 accounts, in ${days} days`);
  console.table([firings]);
  check(firings.page <= Math.floor(days / 360), "at most 1 false page a year");
}

/** Runs an experiment on seeds of its own. */
async function repeat<Result>(count: number, trial: (seed: number) => Promise<Result>) {
  const random = seeded(11 + seed);
  const results = [];
  for (let run = 0; run < (values.quick ? Math.ceil(count / 10) : count); run++) {
    results.push(await trial(random.below(2 ** 32)));
  }
  return results;
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

async function quiet() {
  const table = [];
  for (const { shape, runs, allowed = 0, firings } of QUIET_SHAPES) {
    const found = await repeat(runs, firings);
    const fired = found.filter((count) => count > 0).length;
    table.push({ shape, runs: found.length, "runs that fired": fired });
    check(fired <= Math.ceil(allowed * found.length), `no false firing in: ${shape}`);
  }
  const restarts = await repeat(20, restartFirings);
  const falsely = restarts.filter(({ running }) => running > 0).length;
  table.push({ shape: "Bindwatch restarts after an outage", runs: restarts.length, "runs that fired": falsely });
  check(falsely === 0, "no silence alert for a service that never stopped");
  check(
    restarts.every(({ stopped }) => stopped === 1),
    "a silence alert for a service that stopped during the outage",
  );
  console.log("False firings on traffic that is uneven but healthy");
  console.table(table);
}

async function launches() {
  const shapes = {
    "A first launch, half broken": (seed: number) => launchMinutes(seed, { beside: false }),
    "A launch beside an older service, half broken": (seed: number) => launchMinutes(seed, { beside: true }),
    "A bad release rolled out over 20 minutes": rollingDeployMinutes,
  };
  const table = [];
  for (const [shape, trial] of Object.entries(shapes)) {
    const minutes = await repeat(100, trial);
    const found = minutes.filter((minute) => minute <= 60).length;
    table.push({
      shape,
      runs: minutes.length,
      "within the hour": found,
      median: quantile(minutes, 0.5),
      "90th percentile": quantile(minutes, 0.9),
    });
    check(found >= Math.floor(0.95 * minutes.length), `19 of 20 within the hour: ${shape}`);
  }
  console.log("Minutes to find a fault that comes with a launch or a release");
  console.table(table);

  const standing = [];
  for (const share of [0.02, 0.1, 0.5]) {
    const tickets = await repeat(20, (seed) => standingTickets(seed, share));
    standing.push({ share, days: tickets.length, tickets: sum(tickets) });
    check(
      tickets.every((count) => count === (share < 0.5 ? 0 : 1)),
      "one standing ticket, and only for a high share",
    );
  }
  console.log("Standing tickets, where a share of conversations has always broken");
  console.table(standing);
}

async function late() {
  const table = [];
  for (const { delivery, ...how } of DELIVERIES) {
    const trials = await repeat(10, (seed) => lateTrial(seed, how));
    const waits = trials.map(({ minutesAfterArrival }) => minutesAfterArrival);
    const others = sum(trials.map(({ otherFirings }) => otherFirings));
    table.push({
      delivery,
      runs: trials.length,
      median: quantile(waits, 0.5),
      longest: Math.max(...waits),
      "other firings": others,
    });
    check(Math.max(...waits) <= 2 && others === 0, `one firing, within two minutes of arrival: ${delivery}`);
  }
  console.log("Minutes from the arrival of the calls on which a backtest fires, to the live alert");
  console.table(table);
}

const parts = new Map(Object.entries({ steady, quiet, rises, launches, late, installation }));
const chosen = (positionals.length > 0 ? positionals : [...parts.keys()]).map((name) => {
  const part = parts.get(name);
  if (!part) throw new Error(`No part is called ${name}. The parts are ${[...parts.keys()].join(", ")}.`);
  return part;
});
await withPostgres(async () => {
  for (const part of chosen) await part();
});
