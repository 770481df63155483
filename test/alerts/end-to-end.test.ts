import { readFileSync } from "node:fs";
import path from "node:path";
import { sql } from "drizzle-orm";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { HOUR_MS, MINUTE_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { entry, event } from "../support/events";
import type { Server } from "../support/server";
import { serverForTest } from "../support/server-for-test";
import { startTlsProxy } from "../support/tls-proxy";
import { startMailServer, startReceiver } from "./receivers";

const PATIENCE = { timeout: 90_000, interval: 250 };
const env = { BINDWATCH_WEBHOOK_ALLOW: "127.0.0.1", BINDWATCH_PUBLIC_URL: "https://bindwatch.example" };

async function call(server: Server, route: string, json?: unknown, method?: string) {
  const response = await server.api(`/api/v1/${route}`, { json, ...(method && { method }) });
  return { status: response.status, ...(response.status === 204 ? {} : ((await response.json()) as any)) };
}

function traffic(count: number, time: number, entries: object[]) {
  return Array.from({ length: count }, (_, index) =>
    event({ time, account: "acme", conversation: `${time}-${index}`, input_transformations: entries }),
  );
}

test("events become one firing and one resolved message, through a failing receiver and a crash", {
  timeout: 400_000,
}, async () => {
  const { db, url: databaseUrl } = await freshDatabase();
  const [receiver, mail] = await Promise.all([startReceiver(), startMailServer()]);
  onTestFinished(() => void [receiver, mail].map(({ close }) => close()));
  receiver.answers.push(...Array.from({ length: 100 }, () => ({ status: 503 })));
  let server = await serverForTest({ databaseUrl, env });
  const mailsSent = async () => {
    // Mail waits to be grouped, which the outbox's own tests cover.
    await db.execute(sql`update alert_deliveries set due_at = now() where attempts = 0`);
    return mail.mails.length;
  };

  await expect.poll(async () => (await call(server, "alert-rules")).rules.length, PATIENCE).toBe(DEFAULT_RULES.length);
  for (const { id } of (await call(server, "alert-rules")).rules)
    await call(server, `alert-rules/${id}`, { paused: true }, "PATCH");
  const hook = await call(server, "channels", { name: "hook", type: "webhook", url: `${receiver.url}/path-token` });
  const inbox = await call(server, "channels", { name: "inbox", ...mail.settings });
  const condition = {
    kind: "threshold",
    metric: "prefix_mismatch_rate",
    above: 0.5,
    window_minutes: 30,
    min_calls: 10,
  };
  const rule = await call(server, "alert-rules", {
    name: "Drops",
    ...condition,
    group_by: ["account"],
    channels: [hook.id, inbox.id],
  });
  await call(server, "events", traffic(20, Date.now(), [entry()]));

  await expect.poll(mailsSent, PATIENCE).toBe(1);
  // Between attempts, since a crash in the middle of one may rightly repeat it.
  const settled = async ({ id }: { id: string }) => (await call(server, `channels/${id}/deliveries`)).deliveries[0];
  await expect.poll(() => settled(inbox), PATIENCE).toMatchObject({ status: "delivered" });
  await expect
    .poll(() => settled(hook), PATIENCE)
    .toMatchObject({ status: "pending", error: "The receiver answered 503" });
  await server.stop("SIGKILL");
  const firstLog = server.output.stdout + server.output.stderr;
  receiver.answers.length = 0;

  server = await serverForTest({ databaseUrl, env });
  await call(server, "events", traffic(200, Date.now(), []));
  const taken = () => receiver.requests.filter(({ status }) => status === 200);
  await expect.poll(() => taken().length, PATIENCE).toBe(2);
  await expect.poll(mailsSent, PATIENCE).toBe(2);

  const data = {
    rule: { id: rule.id, name: "Drops" },
    group: { account: "acme" },
    url: expect.stringMatching(/^https:\/\/bindwatch\.example\/\?from=/),
  };
  expect(taken().map(({ text, headers }) => new Webhook(hook.secret).verify(text, headers as any))).toMatchObject([
    { type: "alert.firing", data },
    { type: "alert.resolved", data },
  ]);
  expect(taken()[0]?.headers["webhook-id"]).toBe(receiver.requests[0]?.headers["webhook-id"]);
  expect(mail.mails.map(({ headers }) => /^Subject: (\w+)/m.exec(headers)?.[1])).toEqual(["Firing", "Resolved"]);
  expect(mail.mails[0]?.text).toContain("100% (20 of 20)");

  const shown = JSON.stringify([await call(server, "channels"), await settled(hook), firstLog, server.output]);
  expect(shown).not.toContain(hook.secret);
  expect(shown).not.toContain("path-token");
});

test("messages go over HTTPS, SMTP with TLS and STARTTLS, under a private certificate authority", async () => {
  const [receiver, proxy] = await Promise.all([startReceiver(), startTlsProxy()]);
  proxy.forwardTo(receiver.url);
  const identity = { cert: proxy.cert, key: readFileSync(path.join(proxy.certificateFile, "../key.pem")) };
  const tls = await startMailServer({ ...identity, secure: true });
  const starttls = await startMailServer({ ...identity, disabledCommands: [] });
  onTestFinished(() => void [receiver, tls, starttls].map(({ close }) => close()));
  const server = await serverForTest({
    databaseUrl: (await freshDatabase()).url,
    env: { ...env, NODE_EXTRA_CA_CERTS: proxy.certificateFile },
  });

  for (const [index, settings] of [
    { type: "webhook", url: proxy.url },
    { ...tls.settings, security: "tls" },
    { ...starttls.settings, security: "starttls" },
  ].entries()) {
    const { id } = await call(server, "channels", { ...settings, name: `Secure ${index}` });
    expect(await call(server, `channels/${id}/test`, {})).toMatchObject({ delivered: true, error: null });
  }
  expect([receiver.requests.length, tls.mails.length, starttls.mails.length]).toEqual([1, 1, 1]);
});

test("the routes backtest a rule, and refuse bad input by name", async () => {
  const server = await serverForTest({ databaseUrl: (await freshDatabase()).url });
  const spikeAt = Date.now() - 2 * HOUR_MS;
  await call(server, "events", [...traffic(500, spikeAt - HOUR_MS, []), ...traffic(30, spikeAt, [entry()])]);
  const range = { from: toIso(spikeAt - 3 * HOUR_MS), to: toIso(Date.now()) };
  const backtest = { rule: { kind: "spike", group_by: ["account"] }, ...range };
  // A spike counts conversations, which are stored a moment after their calls.
  await expect
    .poll(async () => (await call(server, "alert-rules/backtest", backtest)).firings, PATIENCE)
    .toMatchObject([{ group: { account: "acme" }, time: toIso(spikeAt - (spikeAt % MINUTE_MS) + MINUTE_MS) }]);

  const nobody = "00000000-0000-4000-8000-000000000000";
  const refusals: [string, unknown, number, string][] = [
    ["alert-rules", { kind: "ratio" }, 400, "kind"],
    ["alert-rules", { kind: "spike", metric: "calls" }, 400, "metric"],
    ["alert-rules", { kind: "spike", filter: {} }, 400, "filter"],
    ["alert-rules", { kind: "spike", channels: [nobody] }, 400, nobody],
    ["alert-rules", { kind: "threshold" }, 400, "above"],
    ["alert-rules", { kind: "threshold", above: 5 }, 400, "rates are fractions"],
    ["alert-rules/backtest", { rule: { kind: "spike" }, ...range, from: "2020-01-01" }, 400, "31 days"],
    ["channels", { name: "n", type: "webhook", url: server.url }, 400, "BINDWATCH_WEBHOOK_ALLOW"],
    ["channels", { name: "n", type: "webhook", url: "not an address" }, 400, "url"],
    ["channels/not-an-id/test", {}, 404, "channel"],
    [`incidents/${nobody}/acknowledge`, {}, 404, "incident"],
    ["erasures", {}, 400, "an account, a user"],
    ["silences", { minutes: 5 }, 400, "a rule or a label"],
    ["silences", { minutes: 5, rule_id: nobody }, 404, "rule"],
  ];
  for (const [route, body, status, words] of refusals) {
    expect(await call(server, route, body)).toMatchObject({
      status,
      error: { message: expect.stringContaining(words) },
    });
  }
});
