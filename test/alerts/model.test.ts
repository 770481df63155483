import { afterAll, expect, test } from "vitest";
import { changeChannel } from "@/alerts/channels/manage";
import { evaluateRules } from "@/alerts/evaluate";
import { acknowledgeIncident } from "@/alerts/incidents/acknowledge";
import { toIncident } from "@/alerts/incidents/read";
import { listAlerts } from "@/alerts/list-alerts";
import { deliverDue } from "@/alerts/outbox/deliver";
import { changeRule } from "@/alerts/rules/manage";
import { createSilence, removeSilence } from "@/alerts/silences/manage";
import { listSilences } from "@/db/alerts/silences";
import { connect, disconnect } from "@/db/client";
import { queryIncidents } from "@/db/incidents/incidents";
import { loadMembers } from "@/db/incidents/members";
import { silenceSchema } from "@/domain/alerts/silence";
import { erase } from "@/erasure/erase";
import { seeded } from "../support/random";
import { alertKey, saidTo } from "./model-ears";
import { alertRig, at, BROKEN, calls, PUBLIC_URL } from "./rig";

const { db, url, guard, receiver, store, rule, drops, channel } = await alertRig();
const other = connect(url);
afterAll(() => disconnect(other));

const MINUTES = 36;
/** A spike resolves only on many healthy calls, which come once the thresholds have had time to clear on few. */
const BUSY_FROM = MINUTES + 8;
const SERVICES = ["agent", "billing"];
const SENDERS = [
  { account: "acme", user: "ann" },
  { account: "acme", user: "bob" },
  { account: "globex", user: "cy" },
];
// Seeds 7, 37 and 49 erase while a message is owed, and 14 and 47 merge incidents. Set MODEL_SEEDS to try more.
const SEEDS = process.env.MODEL_SEEDS
  ? Array.from({ length: Number(process.env.MODEL_SEEDS) }, (_, index) => index + 1)
  : [7, 14, 37, 47, 49];

const courier = (replica, minute: number) => ({
  db: replica,
  guard,
  log: { warn() {} },
  publicUrl: PUBLIC_URL,
  clock: () => at(minute),
});

/** Without their figures, which take most of the time to count. */
async function incidentsAt(minute: number) {
  const rows = await queryIncidents(db, { limit: 500 });
  const alerts = await loadMembers(
    db,
    rows.map(({ id }) => id),
    at(minute),
  );
  return rows.map((row) =>
    toIncident(
      row,
      alerts.filter(({ incident_id }) => incident_id === row.id),
    ),
  );
}

/** A replica that dies as soon as a receiver has had a message from it, before it can note that. */
async function deliverAndCrash(minute: number) {
  const before = receiver.requests.length;
  const died = new Error("crashed");
  const dying = Object.assign(Object.create(db), {
    transaction: (work) => (receiver.requests.length > before ? Promise.reject(died) : db.transaction(work)),
  });
  await deliverDue(courier(dying, minute)).catch((error) => expect(error).toBe(died));
  return receiver.requests.slice(before).map(({ path }) => path);
}

async function startWorld(seed: number) {
  const random = seeded(seed);
  const rules = [
    await drops({ name: "Quick", above: 0.25, window_minutes: 2 }),
    await drops({ name: "Slow", above: 0.3, window_minutes: 12 }),
    await drops({
      name: "By account",
      severity: "ticket",
      group_by: ["service", "account"],
      above: 0.1,
      window_minutes: 9,
    }),
    await rule({ name: "Spike", severity: "page", group_by: ["service"] }),
  ];
  await store(...SERVICES.map((service) => calls(300, -1440, 0, { service, release: "1", account: "globex" })));
  const add = async (path: string, fields: object) => {
    const { id } = await channel({ name: path, url: receiver.url + path, ...fields });
    return { id, path, paused: false, repeats: 0 };
  };
  const pagerDuty = { type: "pagerduty", routing_key: "key" };
  const channels = [
    await add("/slack", { type: "slack" }),
    await add("/pagerduty", { ...pagerDuty, severities: ["page", "ticket"] }),
    await add("/pagerduty-pages", { ...pagerDuty, severities: ["page"] }),
    await add("/hook", {}),
  ];
  const services = SERVICES.map((name) => ({ name, release: "1", broken: [] as string[], since: 0 }));
  const world = {
    ...{ random, rules, channels, services },
    held: [] as object[],
    lateUntil: 0,
    /** Until this minute a message may be waiting for a retry, or for a dead replica's claim to run out. */
    unsettledUntil: 0,
    /** The reason that an alert may end with at each time, besides a recovery or a return. */
    reasons: new Map<number, string>(),
    /** The incidents whose end Slack need not hear of. */
    excused: new Set<string>(),
    story: [] as string[],
  };
  return world;
}
type World = Awaited<ReturnType<typeof startWorld>>;

const ACTIONS: Record<string, (world: World, minute: number) => unknown> = {
  deploy({ random, services }, minute) {
    const broken = random.pick([["ann"], ["ann", "bob"], ["ann", "bob", "cy"]]);
    Object.assign(random.pick(services), { release: `2.${minute}`, broken, since: minute });
  },
  rollback({ random, services }, minute) {
    Object.assign(random.pick(services), { release: "1", broken: [], since: minute });
  },
  async acknowledge({ random }, minute) {
    const open = (await incidentsAt(minute)).filter(({ state }) => state === "open");
    if (open.length > 0) await acknowledgeIncident(db, random.pick(open).id, "on call", at(minute));
  },
  silence({ random, rules, reasons }, minute) {
    const scope = random.pick([
      { filters: { account: ["acme"] } },
      { filters: { service: [random.pick(SERVICES)] } },
      { rule_id: random.pick(rules).id },
    ]);
    reasons.set(at(minute), "silenced");
    return createSilence(db, silenceSchema.parse({ ...scope, minutes: 1 + random.below(6) }), at(minute));
  },
  async endSilence(_, minute) {
    const [silence] = await listSilences(db, at(minute));
    if (silence) await removeSilence(db, silence.id, at(minute), "on call");
  },
  pauseOrResume({ random, channels }, minute) {
    const chosen = channels.find(({ paused }) => paused) ?? random.pick(channels);
    chosen.paused = !chosen.paused;
    return changeChannel(db, chosen.id, { paused: chosen.paused }, guard, at(minute));
  },
  async editRule({ random, rules, reasons }, minute) {
    const paused = rules.find((rule) => rule.paused);
    const rule = paused ?? random.pick(rules);
    const least = rule.kind === "spike" ? "min_conversations" : "min_calls";
    const changes = paused || random.chance(0.5) ? { paused: !rule.paused } : { [least]: 2 + random.below(3) };
    Object.assign(rule, await changeRule(db, rule.id, changes, at(minute)));
    reasons.set(at(minute), rule.paused ? "rule_paused" : "rule_changed");
  },
  erase({ random, reasons }, minute) {
    reasons.set(at(minute), "erased");
    return erase(db, random.pick([{ account: "acme" }, { user: "ann" }]), () => at(minute));
  },
  delayEvents(world, minute) {
    world.lateUntil = minute + 3;
  },
  failReceivers(world, minute) {
    receiver.answers.push(...Array.from({ length: 1 + world.random.below(8) }, () => ({ status: 503 })));
    world.unsettledUntil = Math.max(world.unsettledUntil, minute + 1);
  },
};
const DRAWS = [...Object.keys(ACTIONS), "deploy", "deploy", "rollback", "rollback", "rollback", "acknowledge"];

async function sendCalls(world: World, minute: number) {
  for (const { name: service, release, broken } of world.services) {
    for (const sender of SENDERS) {
      const fault = broken.includes(sender.user) && BROKEN;
      world.held.push(
        ...calls(minute < BUSY_FROM ? 3 : 30, minute, minute + 1, { service, release, ...sender, ...fault }),
      );
    }
  }
  if (minute >= world.lateUntil) await store(world.held.splice(0));
}

async function excuseSlack({ channels, excused }: World, minute: number) {
  for (const { id, alerts, reason } of await incidentsAt(minute)) {
    if (channels[0]?.paused || reason === "silenced" || alerts.every(({ silenced }) => silenced)) excused.add(id);
  }
}

async function evaluateAndDeliver(world: World, minute: number, mayCrash: boolean) {
  await Promise.all([db, other].map((replica) => evaluateRules(replica, at(minute))));
  if (mayCrash && world.random.chance(0.12)) {
    world.story.push(`${minute} crash`);
    const unnoted = await deliverAndCrash(minute + 0.3);
    for (const heard of world.channels) heard.repeats += unnoted.filter((path) => path === heard.path).length;
    world.unsettledUntil = minute + 2;
    return;
  }
  for (const later of [0, 0.3, 0.52, 0.55, 0.58, 0.61, 0.64]) {
    await Promise.all([db, other].map((replica) => deliverDue(courier(replica, minute + later))));
  }
  if (receiver.answers.length > 0 || receiver.requests.slice(-8).some(({ status }) => status !== 200)) {
    world.unsettledUntil = Math.max(world.unsettledUntil, minute + 1);
  }
}

/** While a page fires unsilenced, the last word to each of its channels is that it is firing. Gives how many it checked. */
async function expectPagesHeard({ channels }: World, minute: number) {
  const pages = (await listAlerts(db, at(minute))).filter(
    ({ state, recovering, severity, silenced }) =>
      state === "firing" && !recovering && severity === "page" && !silenced,
  );
  const incidents = await incidentsAt(minute);
  for (const page of pages) {
    const incident = incidents.find(({ id }) => id === page.incident_id);
    expect(incident).toMatchObject({ state: "open", severity: "page", recovering: false });
    for (const { path } of channels.filter(({ paused }) => !paused)) {
      const { open, heard } = saidTo(path, receiver.requests);
      const isAboutIt = ({ about, incident, body }) =>
        about === alertKey(page) || (incident === page.incident_id && body.payload?.severity !== "warning");
      expect(open.flat().some(isAboutIt), `${path} knows of ${page.rule.name}`).toBe(true);
      if (path !== "/slack") continue;
      const earlier = incidents.filter(({ resolved_at }) => resolved_at && resolved_at < String(incident?.opened_at));
      const sinceFiring = heard.slice(heard.findIndex(isAboutIt));
      expect(sinceFiring.filter(({ about }) => earlier.some(({ id }) => id === about))).toEqual([]);
    }
  }
  return pages.length;
}

/** A fault that everyone has had for three minutes has a page, whatever came before. */
async function expectFaultsPaged({ services, rules, held, reasons }: World, minute: number) {
  if (held.length > 0 || rules[0]?.paused || reasons.has(at(minute - 0.1))) return;
  const alerts = await listAlerts(db, at(minute));
  for (const { name } of services.filter(({ broken, since }) => broken.length === 3 && minute - since > 3)) {
    expect(alerts).toContainEqual(
      expect.objectContaining({
        state: "firing",
        severity: "page",
        group: { service: name, environment: "production" },
      }),
    );
  }
}

/** Nothing is said twice without a change between, apart from one message delivered again after a crash. */
function expectNoRepeats({ channels }: World) {
  for (const { path, repeats } of channels) {
    const { threads, all } = saidTo(path, receiver.requests);
    const repeated = [...threads.values()].flatMap((thread) =>
      thread.filter((said, index) => {
        const previous = thread[index - 1];
        if (previous?.says !== said.says || said.says === "update") return false;
        // A message that failed is sent again whole, and a firing that failed is still ended.
        const between = all.slice(all.indexOf(previous), all.indexOf(said));
        const failed = between.some(({ taken, about }) => !taken && (path !== "/hook" || about === said.about));
        if (!failed) expect(said.identity).toBe(previous.identity);
        return !failed;
      }),
    );
    expect(repeated.length, `repeats to ${path}`).toBeLessThanOrEqual(repeats);
  }
}

/** Each channel that was told of a firing is told of its end, with the true reason. */
async function expectEndsHeard({ channels, reasons, excused }: World, minute: number) {
  const incidents = await incidentsAt(minute);
  expect(incidents.filter(({ state }) => state === "open")).toEqual([]);
  for (const { path } of channels.slice(1)) expect(saidTo(path, receiver.requests).open, path).toEqual([]);
  for (const { body, says } of saidTo("/hook", receiver.requests).heard) {
    if (says !== "ended" || body.data.reason === "returned") continue;
    expect(body.data.reason).toBe(reasons.get(Date.parse(body.timestamp)) ?? null);
  }

  const slack = saidTo("/slack", receiver.requests);
  for (const { id, reason } of incidents) {
    const last = slack.threads.get(id)?.at(-1);
    if (last?.says === "ended") expect(last.body.text).toMatch(reason ? /^Closed/ : /^Resolved/);
  }
  const untold = slack.open.filter(([first]) => !excused.has(first?.about ?? ""));
  const gone = untold.filter(
    ([first]) => !incidents.some(({ id, reason }) => id === first?.about && reason !== "erased"),
  );
  expect(untold).toEqual(gone);
  expect(slack.heard.filter(({ about }) => about === "").length).toBeGreaterThanOrEqual(gone.length);
}

test.each(SEEDS)(
  "seed %i: every page is heard, every end is told, and nothing twice",
  { timeout: 300_000 },
  async (seed) => {
    const world = await startWorld(seed);
    let pagesChecked = 0;
    try {
      for (let minute = 0; minute < MINUTES + 14; minute++) {
        if (minute === MINUTES) {
          for (const service of world.services) Object.assign(service, { release: "1", broken: [] });
          receiver.answers.length = 0;
        }
        await sendCalls(world, minute);
        const action = minute === 0 ? "deploy" : minute < MINUTES && world.random.pick(DRAWS);
        await excuseSlack(world, minute + 0.9);
        if (action) {
          world.story.push(`${minute + 0.9} ${action}`);
          await ACTIONS[action]?.(world, minute + 0.9);
          await excuseSlack(world, minute + 0.9);
        }
        await evaluateAndDeliver(world, minute + 1, minute < MINUTES);
        await excuseSlack(world, minute + 1);
        await expectFaultsPaged(world, minute + 1);
        if (minute + 1 > world.unsettledUntil) pagesChecked += await expectPagesHeard(world, minute + 1);
      }
      await expectEndsHeard(world, MINUTES + 15);
      expectNoRepeats(world);
      expect(pagesChecked).toBeGreaterThan(0);
      expect(receiver.requests.some(({ text }) => text.includes("Spike"))).toBe(true);
    } catch (error) {
      console.error(world.story.join("\n"));
      throw error;
    }
  },
);
