import { sql } from "drizzle-orm";
import { afterEach, expect, it, vi } from "vitest";
import { changeChannel, testChannel } from "@/alerts/channels/manage";
import { applyConfig } from "@/api/config/apply";
import { exportConfig } from "@/api/config/export";
import { listChannels, saveChannel } from "@/db/alerts/channels";
import { connect, type Database, disconnect, rows } from "@/db/client";
import { readHealth } from "@/db/health/read-health";
import { migrate } from "@/db/migrate";
import { sealChannel } from "@/db/secrets/channel-secrets";
import { secretsFromEnv } from "@/db/secrets/installation-secret";
import { digestKey } from "@/db/secrets/keyring";
import { channelSchema } from "@/domain/alerts/channel";
import { SECRET_FIELDS, secretsOf } from "@/domain/config/secret-fields";
import { alertRig, BROKEN, calls, PUBLIC_URL } from "../../alerts/rig";
import { freshDatabase, MIGRATIONS } from "../../support/database";
import { databaseOf } from "../../support/released";
import { ENCRYPTION_KEY } from "../../support/secret";
import { tablesHolding } from "../../support/stored-text";

const rig = await alertRig();
const { db, guard } = rig;
const OTHER_KEY = "b".repeat(32);
const url = `${rig.receiver.url}/url-token`;

const setKey = (key: string) => vi.stubEnv("BINDWATCH_ENCRYPTION_KEY", key);
const storedRows = (of: Database) =>
  rows<any>(of, sql`select id, settings, secret from alert_channels order by position`);
const secrets = async (of: Database) =>
  (await listChannels(of)).map(({ id, settings, secret }) => ({ id, settings, secret }));
afterEach(() => void vi.unstubAllEnvs());

async function withChannel() {
  const fresh = await freshDatabase();
  const channel = {
    id: crypto.randomUUID(),
    settings: channelSchema.parse({ name: "c", type: "slack", url }),
    secret: "s",
  };
  await saveChannel(fresh.db, channel);
  return { ...fresh, channel };
}

/** The digest key that a newly started replica has. */
async function start(databaseUrl: string) {
  const replica = connect(databaseUrl);
  return migrate(replica, MIGRATIONS)
    .then(() => digestKey(replica))
    .finally(() => disconnect(replica));
}

it("takes every setting of a channel for a secret, unless it is named here", () => {
  const shown = [
    "name",
    "type",
    "severities",
    "paused",
    "host",
    "port",
    "security",
    "username",
    "from",
    "to",
    "services",
    "accounts",
  ];
  const fields = new Set(channelSchema.options.flatMap((option) => Object.keys(option.shape)));
  expect([...fields].filter((field) => !shown.includes(field)).sort()).toEqual(SECRET_FIELDS.toSorted());
});

it.each(["0.1.0", "0.2.0", "0.2.1"])("leaves no usable secret in a database of %s, and loses none", async (version) => {
  const { db: old } = await databaseOf(version);
  const before = await storedRows(old);
  const others = await rows<any>(old, sql`select value from secrets union all select token from sessions`);
  const plain = [
    ...before.flatMap(({ settings, secret }) => [secret, ...Object.values(secretsOf(settings))]),
    ...others.map(({ value }) => value),
  ];
  expect(before).not.toEqual([]);
  for (const secret of plain) expect(await tablesHolding(old, secret)).not.toEqual([]);

  await migrate(old, MIGRATIONS);
  for (const secret of plain) expect(await tablesHolding(old, secret)).toEqual([]);
  expect(await secrets(old)).toEqual(before);
  expect((await applyConfig(old, { ...(await exportConfig(old)), prune: true }, guard)).changes).toEqual([]);
});

it("converts the channels that 0.2.1 encrypted, and does not migrate under another key", async () => {
  const { db: old } = await databaseOf("0.2.1");
  const before = await storedRows(old);
  for (const { id, settings, secret } of before.map((row) => sealChannel(row, secretsFromEnv()[0]))) {
    await old.execute(
      sql`update alert_channels set settings = ${JSON.stringify(settings)}::text::jsonb, secret = ${secret} where id = ${id}`,
    );
  }
  setKey(OTHER_KEY);
  await expect(migrate(old, MIGRATIONS)).rejects.toThrow("does not hold the key");
  expect(await rows(old, sql`select from schema_migrations`)).toHaveLength(10);
  setKey(ENCRYPTION_KEY);
  await migrate(old, MIGRATIONS);
  expect(await secrets(old)).toEqual(before);
});

it("gives a PagerDuty channel pages alone unless it asks for tickets", () => {
  const takes = (settings: object) => channelSchema.parse({ name: "c", url, ...settings }).severities;
  expect(takes({ type: "pagerduty", routing_key: "k" })).toEqual(["page"]);
  expect(takes({ type: "pagerduty", routing_key: "k", severities: ["ticket"] })).toEqual(["ticket"]);
  expect(takes({ type: "slack" })).toEqual(["page", "ticket"]);
});

it("delivers through a channel, and stores its secrets nowhere", async () => {
  const { secret } = await rig.channel({ url });
  await rig.rule({ kind: "threshold", above: 0.1 });
  await rig.store(calls(50, 0, 10, BROKEN));
  await rig.run(11);
  expect(rig.types()).toEqual(["alert.firing"]);
  expect([...(await tablesHolding(db, "url-token")), ...(await tablesHolding(db, secret))]).toEqual([]);
});

it("gives replicas that start together one digest key, which is stored only wrapped", async () => {
  const { db: shared, url: databaseUrl } = await freshDatabase({ migrated: false });
  const [key, twin] = await Promise.all([start(databaseUrl), start(databaseUrl)]);
  expect(key).toHaveLength(32);
  expect(twin).toEqual(key);
  for (const text of [key.toString("hex"), key.toString("base64")])
    expect(await tablesHolding(shared, text)).toEqual([]);
  expect(await digestKey(db)).not.toEqual(key);
});

it("keeps its keys through a rotation, which rewrites no channel", async () => {
  const { db: own, url: databaseUrl, channel } = await withChannel();
  const [key, stored] = [await start(databaseUrl), await storedRows(own)];
  for (const step of [`${ENCRYPTION_KEY},${OTHER_KEY}`, `${OTHER_KEY}, ${ENCRYPTION_KEY}`, OTHER_KEY]) {
    setKey(step);
    expect(await start(databaseUrl)).toEqual(key);
  }
  expect([await secrets(own), await storedRows(own)]).toEqual([[channel], stored]);
  setKey(ENCRYPTION_KEY);
  await expect(start(databaseUrl)).rejects.toThrow("does not hold the key");
});

it("makes new keys once when the secret is said to be lost, and takes a channel's secrets again", async () => {
  const { db: own, url: databaseUrl, channel } = await withChannel();
  const before = await start(databaseUrl);
  setKey(OTHER_KEY);
  vi.stubEnv("BINDWATCH_ENCRYPTION_KEY_LOST", "1");
  const after = await start(databaseUrl);
  expect(after).not.toEqual(before);
  expect(await start(databaseUrl)).toEqual(after);

  expect(await listChannels(own)).toMatchObject([{ locked: true, error: expect.stringContaining("cannot be read") }]);
  expect((await readHealth(own)).problems).toMatchObject([{ kind: "channels_locked" }]);
  await expect(changeChannel(own, channel.id, { paused: true }, guard)).rejects.toThrow("give again: url");
  await expect(testChannel(own, channel.id, guard, PUBLIC_URL)).rejects.toThrow("does not hold the key");
  await changeChannel(own, channel.id, { url }, guard);
  expect(await testChannel(own, channel.id, guard, PUBLIC_URL)).toEqual({ delivered: true, error: null });
});

it("reads the channels again when a secret that was said to be lost turns up", async () => {
  const { db: own, url: databaseUrl, channel } = await withChannel();
  setKey(OTHER_KEY);
  vi.stubEnv("BINDWATCH_ENCRYPTION_KEY_LOST", "1");
  await start(databaseUrl);
  setKey(`${OTHER_KEY},${ENCRYPTION_KEY}`);
  await start(databaseUrl);
  setKey(OTHER_KEY);
  expect(await secrets(own)).toEqual([channel]);
});

it("refuses a short key without repeating it", () => {
  setKey("hunter2");
  expect(secretsFromEnv).toThrow(/^Each key .* at least 32 characters; one has 7\.$/);
});
