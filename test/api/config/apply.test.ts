import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { json } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { afterAll, beforeEach, expect, it, vi } from "vitest";
import { patchChannel } from "@/api/alerts/channels";
import { patchRule, postRule } from "@/api/alerts/rules";
import { asApiError, runOperation } from "@/api/core/run";
import { OPERATIONS } from "@/api/table";
import { type ApplyFlags, applyFile, exportYaml } from "@/cli/config/run";
import { listChannels } from "@/db/alerts/channels";
import { listRules } from "@/db/alerts/rules";
import { listEntries } from "@/db/audit/log";
import { rows } from "@/db/client";
import { viewChannel } from "@/domain/alerts/channel";
import { alertRig, BROKEN, calls } from "../../alerts/rig";
import { tempFolder } from "../../support/temp-folder";

const rig = await alertRig();
const { db } = rig;
const caller = { kind: "key", id: "BINDWATCH_ADMIN_KEY", scope: "admin", environment: null } as const;
const context = { db, caller, origin: "http://localhost" };

// The command's requests reach the real operations, without a build of the dashboard.
const api = createServer((request, response) =>
  runOperation(OPERATIONS[`${request.method} ${request.url}`], context, { readBody: () => json(request) }).then(
    (result) => response.end(JSON.stringify(result)),
    (error) => {
      const { status, code, message } = asApiError(error);
      response.writeHead(status).end(JSON.stringify({ error: { code, message } }));
    },
  ),
);
await once(api.listen(0, "127.0.0.1"), "listening");
afterAll(() => void api.close().closeAllConnections());

const SIGNING = `whsec_${"QUJD".repeat(8)}`;
const FILE = `channels:
  - name: Hook
    type: webhook
    url: \${HOOK_URL}
    secret: \${HOOK_SECRET}
rules:
  - name: Drops
    kind: threshold
    above: 0.1
    group_by: [account, service]
    channels: [Hook]
`;

beforeEach(async () => {
  vi.stubEnv("BINDWATCH_URL", `http://127.0.0.1:${(api.address() as AddressInfo).port}`);
  vi.stubEnv("BINDWATCH_KEY", "bw_any");
  vi.stubEnv("BINDWATCH_WEBHOOK_ALLOW", "127.0.0.1");
  vi.stubEnv("HOOK_URL", `${rig.receiver.url}/first-token`);
  vi.stubEnv("HOOK_SECRET", SIGNING);
  await db.execute(sql`delete from audit_log`);
});

function apply(content: string | Buffer, flags: ApplyFlags = {}) {
  const file = path.join(tempFolder(), "alerts.yaml");
  writeFileSync(file, content);
  return applyFile(file, flags);
}

/** With each row's version, which any write changes. */
const stored = () =>
  rows(
    db,
    sql`select id, xmin::text, definition as fields from alert_rules
      union all select id, xmin::text, settings from alert_channels order by id`,
  );
const ruleNames = async () => (await listRules(db)).map(({ name }) => name);

it("changes nothing and closes no alert the second time, nor when given its own export", async () => {
  expect(await apply(FILE)).toMatch(/^create channel "Hook".*create rule "Drops".*Made 2 changes\.$/s);
  expect(await listChannels(db)).toMatchObject([{ secret: SIGNING }]);
  await rig.store(calls(50, 0, 10, BROKEN));
  const firing = await rig.run(11);
  expect(firing).toHaveLength(1);

  const before = await stored();
  for (const again of [FILE, FILE.replace("account, service", "service, account"), await exportYaml()]) {
    expect(await apply(again, { prune: true })).toMatch(/Nothing to change\.$/);
  }
  expect(await stored()).toEqual(before);
  await rig.run(12);
  expect(rig.types()).toEqual(["alert.firing"]);
});

it("prints the difference on a dry run, and sends and changes nothing", async () => {
  await apply(FILE);
  await rig.store(calls(50, 0, 10, BROKEN));
  await rig.run(11);
  const before = await stored();
  vi.stubEnv("HOOK_URL", `${rig.receiver.url}/second-token`);
  expect((await apply(FILE.replace("0.1", "0.2"), { dryRun: true })).split("\n")).toEqual([
    'change channel "Hook"',
    "    url: changed (secret)",
    'change rule "Drops"',
    "    above: 0.1 → 0.2",
    "Would make 2 changes. This was a dry run.",
  ]);
  expect(await stored()).toEqual(before);
  await rig.run(12);
  expect(rig.types()).toEqual(["alert.firing"]);
});

it("returns a field that the file leaves out to its default", async () => {
  await apply(`${FILE}    for_minutes: 5\n`);
  expect(await apply(FILE)).toContain("for_minutes: 5 → 0");
});

it("deletes only when pruning, and only from a list that the file has", async () => {
  await apply(FILE);
  expect(await apply("rules: []")).toContain('The rule "Drops" is not in the file.');
  await expect(apply("channels: []", { prune: true })).rejects.toThrow('out of these rules first: "Drops"');
  expect(await apply("rules: []", { prune: true })).toBe('delete rule "Drops"\nMade 1 change.');
  expect([await ruleNames(), (await listChannels(db)).length]).toEqual([[], 1]);
});

it.each([
  ["above: 0.1", "above: 10", "line 9: rules.0.above: rates are fractions"],
  ["above: 0.1", "abve: 0.1", "line 9: rules.0.abve: is not a known field"],
  ["kind: threshold", "kind: treshold", "line 8: rules.0.kind: expected 'spike'"],
  ["above: 0.1", 'above: "0.1"', "line 9: rules.0.above: "],
  ["type: webhook", "type: WEBHOOK", "line 3: channels.0.type: expected 'webhook'"],
  ["[Hook]", "[Pager]", 'line 11: rules.0.channels.0: no channel is named "Pager"'],
  ["    above", "\tabove", "line 9"],
  ["above: 0.1", "above: 0.1\n    above: 0.2", "line 10: Map keys must be unique"],
  ["[Hook]", "[Hook]\n  - {name: Drops, kind: cause}", "line 12: rules.1.name: an earlier entry has this name"],
  ["[Hook]", "*missing", "line 11: no earlier anchor"],
  ["rules:", "rule:", "line 6: rule: is not a known field"],
  ["rules:", "---\nrules:", "line 6: a second YAML document"],
  ["HOOK_URL", "UNSET_URL", "line 4: channels.0.url: UNSET_URL is not set"],
  [/\$.HOOK_URL./, "https://hooks.example/token", "line 4: channels.0.url: is a secret"],
  ["[Hook]", `[Hook]\n    filters: {service: ["\${SERVICE}"]}`, "line 12: only these fields can refer to a variable"],
  ["type: webhook", `type: email\n    username: \${SMTP_USER}`, "line 4: only these fields can refer to a variable"],
  ["HOOK_SECRET", "HOOK_URL", "line 5: channels.0.secret: must be whsec_"],
  [/.*/s, "", "line 1: expected"],
])("refuses a file with %s written as %j, naming the line", async (right, wrong, message) => {
  const { message: said } = await apply(FILE.replace(right, wrong)).catch((error) => error);
  expect(said).toContain(`alerts.yaml, ${message}`);
  expect(said).not.toContain("token");
  expect(await stored()).toEqual([]);
});

it("reads a file from Windows, and refuses one that it would misread", async () => {
  const named = FILE.replace("Drops", "Zürich");
  await apply(`\uFEFF${named.replaceAll("\n", "\r\n")}`);
  expect(await apply(named.replaceAll("\n", "\r"))).toBe("Nothing to change.");
  await expect(apply(Buffer.from(named, "latin1"), { prune: true })).rejects.toThrow("line 7: this is not UTF-8");
  await expect(apply(`# ${"x".repeat(2 ** 20)}`)).rejects.toThrow("limit of 1 MiB");
  expect(await ruleNames()).toEqual(["Zürich"]);
});

it("puts no secret in an export, a report or the audit log, and keeps a secret whose variable is not set", async () => {
  const report = await apply(FILE);
  await rig.channel({ name: "Pager", type: "pagerduty", routing_key: "routing-token", url: undefined });
  const channels = await listChannels(db);
  const exported = await exportYaml();
  expect(exported).toMatch(/routing_key: \$\{BINDWATCH_CHANNEL_PAGER_ROUTING_KEY}/);
  expect(await apply(exported)).toContain(
    'BINDWATCH_CHANNEL_HOOK_URL is not set, so channel "Hook" keeps its stored url.',
  );
  expect(await listChannels(db)).toEqual(channels);
  const { rows: log } = await listEntries(db, {});
  expect(log.at(-1)).toMatchObject({ action: "Apply rules and channels", target: "channel Hook, rule Drops" });
  expect(report + exported + JSON.stringify(log)).not.toMatch(/-token|whsec_/);
});

it("carries rules that share a name to the same server and to an empty one", async () => {
  await rig.rule({ name: "Twin" });
  await rig.rule({ name: "Twin", kind: "cause" });
  const exported = await exportYaml();
  expect(await apply(exported, { prune: true })).toBe("Nothing to change.");
  await db.execute(sql`delete from alert_rules`);
  await Promise.all([apply(exported), apply(exported)]);
  expect((await listRules(db)).map(({ kind }) => kind)).toEqual(["spike", "cause"]);
  expect(await exportYaml()).toBe(exported);
});

it("makes one rule of the same one posted twice, and takes a rule or a channel as the API returned it", async () => {
  const [first, second] = await Promise.all([rig.rule({ name: "Once" }), rig.rule({ name: "Once" })]);
  expect(second.id).toBe(first.id);
  const [rule] = await listRules(db);
  expect(await runOperation(postRule, context, { readBody: () => rule })).toMatchObject({ id: rule.id });
  await runOperation(patchRule, context, { id: rule.id, readBody: () => ({ ...rule, for_minutes: 2 }) });
  expect(await listRules(db)).toMatchObject([{ name: "Once", for_minutes: 2 }]);

  await rig.channel();
  const [channel] = await listChannels(db);
  const body = { ...viewChannel(channel), error: null, paused: true };
  await runOperation(patchChannel, context, { id: channel.id, readBody: () => body });
  expect(await listChannels(db)).toMatchObject([{ settings: { paused: true, url: rig.receiver.url } }]);
});
