import { sql } from "drizzle-orm";
import { afterEach, expect, it, vi } from "vitest";
import { changeChannel, testChannel } from "@/alerts/manage-channels";
import { applyConfig } from "@/api/config/apply";
import { exportConfig } from "@/api/config/export";
import { encryptChannels, listChannels } from "@/db/alerts/channels";
import { rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { encryptionKeysFromEnv } from "@/db/secrets/cipher";
import { channelSchema } from "@/domain/alerts/channel";
import { SECRET_FIELDS } from "@/domain/config/secret-fields";
import { alertRig, BROKEN, calls, PUBLIC_URL } from "../alerts/rig";
import { MIGRATIONS } from "../support/database";
import { databaseOf } from "../support/released";
import { tablesHolding } from "../support/stored-text";

const rig = await alertRig();
const { db, guard } = rig;
const [KEY, OTHER_KEY] = ["a", "b"].map((letter) => letter.repeat(32));
const url = `${rig.receiver.url}/url-token`;

const setKey = (key: string) => vi.stubEnv("BINDWATCH_ENCRYPTION_KEY", key);
const storedRows = () => rows(db, sql`select settings, secret from alert_channels order by position`);
const secrets = async () => (await listChannels(db)).map(({ settings, secret }) => ({ settings, secret }));
afterEach(() => void vi.unstubAllEnvs());

it("takes every setting of a channel for a secret, unless it is named here", () => {
  const shown = ["name", "type", "severities", "paused", "host", "port", "security", "username", "from", "to"];
  const fields = new Set(channelSchema.options.flatMap((option) => Object.keys(option.shape)));
  expect([...fields].filter((field) => !shown.includes(field)).sort()).toEqual(SECRET_FIELDS.toSorted());
});

it("encrypts a database that release 0.1.0 filled, whose export then applies without a change", async () => {
  const { db: old } = await databaseOf("0.1.0");
  await migrate(old, MIGRATIONS);
  const [before] = await listChannels(old);
  const holding = async () => [...(await tablesHolding(old, before.secret)), ...(await tablesHolding(old, "/hook"))];
  expect(await holding()).toEqual(["alert_channels", "alert_channels"]);

  setKey(KEY);
  expect(await encryptChannels(old)).toBe(1);
  expect(await holding()).toEqual([]);
  expect(await listChannels(old)).toEqual([{ ...before, encrypted: true }]);
  const exported = await exportConfig(old);
  expect(exported.rules).toHaveLength(8);
  expect((await applyConfig(old, { ...exported, prune: true }, guard)).changes).toEqual([]);
});

it("encrypts every kind of secret that was stored as 0.1.0 stored it, once", async () => {
  const common = { name: "old", severities: ["page"], paused: false };
  for (const settings of [
    { type: "webhook", url },
    { type: "slack", url },
    { type: "pagerduty", url: "https://events.pagerduty.com/v2/enqueue", routing_key: "routing-token" },
    { type: "email", host: "mail.example", port: 587, username: "u", password: "mail-token", to: ["a@example.com"] },
  ]) {
    const json = JSON.stringify({ ...common, ...settings });
    await db.execute(
      sql`insert into alert_channels (settings, secret) values (${json}::text::jsonb, 'whsec_old-token')`,
    );
  }
  const before = await storedRows();
  expect(await encryptChannels(db)).toBe(0);
  expect(await tablesHolding(db, "-token")).toEqual(["alert_channels"]);
  setKey(KEY);
  expect([await encryptChannels(db), await encryptChannels(db)]).toEqual([4, 0]);
  expect(await tablesHolding(db, "-token")).toEqual([]);
  expect(await secrets()).toEqual(before);
});

it("delivers through an encrypted channel, and stores its secrets nowhere else", async () => {
  setKey(KEY);
  const { secret } = await rig.channel({ url });
  await rig.rule({ kind: "threshold", above: 0.1 });
  await rig.store(calls(50, 0, 10, BROKEN));
  await rig.run(11);
  expect(rig.types()).toEqual(["alert.firing"]);
  expect([...(await tablesHolding(db, "url-token")), ...(await tablesHolding(db, secret))]).toEqual([]);
});

it.each([
  ["", "BINDWATCH_ENCRYPTION_KEY is not set."],
  [OTHER_KEY, "BINDWATCH_ENCRYPTION_KEY does not hold the key"],
])("loses nothing with the key %j", async (key, message) => {
  setKey(KEY);
  const { id } = await rig.channel({ url });
  const before = await storedRows();
  setKey(key);
  await expect(encryptChannels(db)).rejects.toThrow(message);
  await expect(changeChannel(db, id, { paused: true }, guard)).rejects.toThrow("give again: url, secret");
  await expect(testChannel(db, id, guard, PUBLIC_URL)).rejects.toThrow(message);
  expect(await listChannels(db)).toMatchObject([{ locked: true, error: expect.stringContaining(message) }]);
  expect(await storedRows()).toEqual(before);
});

it("moves to a new key that is listed before the old one", async () => {
  setKey(KEY);
  await rig.channel({ url });
  const before = await secrets();
  setKey(`${OTHER_KEY}, ${KEY}`);
  expect(await encryptChannels(db)).toBe(1);
  setKey(OTHER_KEY);
  expect(await secrets()).toEqual(before);
});

it("starts without a key that is said to be lost, and takes the secrets again", async () => {
  setKey(KEY);
  const { id } = await rig.channel({ type: "slack", url });
  setKey(OTHER_KEY);
  vi.stubEnv("BINDWATCH_ENCRYPTION_KEY_LOST", "1");
  expect(await encryptChannels(db)).toBe(0);
  await changeChannel(db, id, { url }, guard);
  expect(await testChannel(db, id, guard, PUBLIC_URL)).toEqual({ delivered: true, error: null });
});

it("refuses a short key without repeating it", () => {
  setKey("hunter2");
  expect(encryptionKeysFromEnv).toThrow(/^Each key .* at least 32 characters; one has 7\.$/);
});
