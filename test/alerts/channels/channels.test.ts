import { describe, expect, onTestFinished, test } from "vitest";
import { changeChannel, testChannel } from "@/alerts/channels/manage";
import { listDeliveries } from "@/db/alerts/deliveries";
import { DIMENSIONS } from "@/domain/metrics/dimensions";
import { startMailServer } from "../receivers";
import { alertRig, BROKEN, calls, PUBLIC_URL } from "../rig";

const { db, guard, store, rule, drops, channel, mailChannel, run, deliver, receiver } = await alertRig();

async function fireFor(labels: object, name = "Drops") {
  await rule({ name, kind: "threshold", above: 0.5, group_by: DIMENSIONS });
  await store(calls(20, 0, 1, { ...BROKEN, ...labels }));
  await run(1, 2);
}

async function mailServer(options?: object) {
  const server = await startMailServer(options);
  onTestFinished(server.close);
  return server;
}

const LONG_LABELS = Object.fromEntries(DIMENSIONS.map((label) => [label, "<😀&".repeat(50)]));

describe("Slack", () => {
  test("gets labels as text", async () => {
    await channel({ type: "slack" });
    await fireFor({ account: "<!channel>\n*now* <https://evil.example|click>" });
    const [{ text, body }] = receiver.requests as [any];
    expect(text).not.toMatch(/<!channel|<https:\/\/evil/);
    expect(body.blocks.at(-1).text.type).toBe("plain_text");
    expect(body.blocks.at(-1).text.text.split("\n")).toEqual([
      expect.stringContaining("account &lt;!channel&gt; *now* &lt;https://evil.example|click&gt;,"),
      "Prefix mismatch rate: 100% (20 of 20) over 15 minutes. The rule fires above 50%.",
    ]);
    expect(body.blocks.at(-2).elements[0].text).toMatch(
      /^<https:\/\/bindwatch\.example\/alerts\/incidents\/[\w-]+\|Open in Bindwatch>$/,
    );
  });

  test("gets one message a second, and none while it asks for a rest", async () => {
    await Promise.all([drops(), channel({ type: "slack" })]);
    await store(calls(3, 0, 1, (index) => ({ ...BROKEN, service: `s${index}` })));
    receiver.answers.push({ status: 200 }, { status: 429, headers: { "retry-after": "30" } });
    await run(1);
    const sentBy = [];
    for (const second of [0, 0.5, 1.1, 10, 32, 34]) {
      await deliver(2 + second / 60);
      sentBy.push(receiver.requests.length);
    }
    expect(sentBy).toEqual([1, 1, 2, 2, 3, 4]);
  });

  test("is not asked again after a permanent refusal, and is told once a test gets through", async () => {
    const [, { id }] = await Promise.all([drops(), channel({ type: "slack" })]);
    await store(calls(90, 0, 9, BROKEN));
    receiver.answers.push({ status: 410 });
    await run(1, 2, 3, 4);
    expect(await listDeliveries(db, id)).toMatchObject([
      { status: "failed", attempts: 1, error: "The Slack channel is archived (410)" },
    ]);
    await testChannel(db, id, guard, PUBLIC_URL);
    await run(5, 6);
    expect(receiver.requests.map(({ body }) => body.text.slice(0, 4))).toEqual(["Firi", "Test", "Firi"]);
  });

  test("gets no block past its limits, and no half character or entity", async () => {
    await channel({ type: "slack" });
    await fireFor(LONG_LABELS, "&".repeat(200));
    const { blocks } = (receiver.requests[0] as any).body;
    expect(blocks.length).toBeGreaterThan(1);
    for (const block of blocks) {
      const { text } = block.text ?? block.elements[0];
      expect(text.length).toBeLessThanOrEqual(block.type === "header" ? 150 : 3000);
      expect(text.isWellFormed()).toBe(true);
      expect(text).not.toMatch(/&(?!amp;|lt;|gt;)/);
    }
  });
});

describe("PagerDuty", () => {
  test("gets an event within its limits", async () => {
    await channel({ type: "pagerduty", routing_key: "key" });
    await fireFor(LONG_LABELS);
    const { body } = receiver.requests[0] as any;
    expect(body).toMatchObject({
      routing_key: "key",
      event_action: "trigger",
      payload: { severity: "critical", source: "bindwatch" },
    });
    expect(body.payload.summary.length).toBeLessThanOrEqual(1024);
    expect(body.dedup_key.length).toBeLessThanOrEqual(255);
  });

  test("is asked again after a 429, and not after a 400", async () => {
    const { id } = await channel({ type: "pagerduty", routing_key: "key" });
    receiver.answers.push({ status: 429 }, { status: 400 });
    await fireFor({});
    await run(3);
    expect(await listDeliveries(db, id)).toMatchObject([{ status: "failed", attempts: 2 }]);
  });

  test("is left with no open incident by a test", async () => {
    const { id } = await channel({ type: "pagerduty", routing_key: "key" });
    expect(await testChannel(db, id, guard, PUBLIC_URL)).toEqual({ delivered: true, error: null });
    const [trigger, resolve] = receiver.requests.map(({ body }) => body);
    expect(resolve).toEqual({ routing_key: "key", dedup_key: trigger.dedup_key, event_action: "resolve" });
  });
});

describe("email", () => {
  const login = { username: "bindwatch", password: "s3cret-word" };
  const onAuth = ({ username, password }: any, _: unknown, done: any) =>
    password === login.password ? done(null, { user: username }) : done(new Error(`${password} is wrong`));

  test("logs in, and a line break in a label adds no header", async () => {
    const { settings, mails } = await mailServer({ authOptional: false, onAuth });
    await mailChannel({ ...settings, ...login });
    await fireFor({ account: "acme\r\nBcc: spy@example.com" });
    expect(mails).toMatchObject([
      { to: ["on-call@example.com"], text: expect.stringContaining("account acme Bcc: spy@example.com,") },
    ]);
    expect(mails[0]?.headers).toMatch(/^Subject: Firing: Drops/m);
    expect(mails[0]?.headers).not.toMatch(/^Bcc/im);
  });

  test("is not called delivered when one recipient is refused, and the others get it once", async () => {
    const refusal = Object.assign(new Error("No such user"), { responseCode: 550 });
    const onRcptTo = ({ address }: any, _: unknown, done: any) => done(address.startsWith("left") ? refusal : null);
    const { settings, mails } = await mailServer({ onRcptTo });
    const { id } = await mailChannel({ ...settings, to: ["left@example.com", ...settings.to] });
    await fireFor({});
    await run(3, 4);
    expect(mails).toMatchObject([{ to: ["on-call@example.com"] }]);
    expect(await listDeliveries(db, id)).toMatchObject([
      { status: "failed", error: "The mail server refused left@example.com (550). The others got it" },
    ]);
  });

  test("is tried again for the one recipient who asked for that", async () => {
    const busy = [451, 451].map((responseCode) => Object.assign(new Error("Try later"), { responseCode }));
    const onRcptTo = ({ address }: any, _: unknown, done: any) => done(address.startsWith("Busy") ? busy.pop() : null);
    const { settings, mails } = await mailServer({ onRcptTo });
    const { id } = await mailChannel({ ...settings, to: ["Busy@Example.com", ...settings.to] });
    await fireFor({});
    await run(3, 4, 5);
    expect(mails.map(({ to }) => to)).toEqual([["on-call@example.com"], ["Busy@example.com"]]);
    expect(await listDeliveries(db, id)).toMatchObject([{ status: "delivered", attempts: 3 }]);
  });

  test.each(["onRcptTo", "onMailFrom"])("is not tried again after a 550 from %s", async (step) => {
    const refusal = Object.assign(new Error("No"), { responseCode: 550 });
    const { settings } = await mailServer({ [step]: (_: unknown, __: unknown, done: any) => done(refusal) });
    const { id } = await mailChannel(settings);
    await fireFor({});
    await run(3, 4);
    expect(await listDeliveries(db, id)).toMatchObject([{ status: "failed", attempts: 1 }]);
  });

  test("keeps a refused password out of the log", async () => {
    const { settings } = await mailServer({ onAuth });
    const { id } = await mailChannel({ ...settings, ...login, password: "another-word" });
    await testChannel(db, id, guard, PUBLIC_URL);
    expect(await listDeliveries(db, id)).toMatchObject([
      { status: "failed", error: "The mail server refused the username or password" },
    ]);
  });

  test.each([
    ["starttls", {}, /^The mail server does not offer STARTTLS/],
    ["starttls", { disabledCommands: [] }, /^The receiver's certificate/],
    ["tls", { secure: true }, /^The receiver's certificate/],
    ["tls", {}, /^The receiver does not speak TLS on this port/],
  ])("with %s, sends nothing to a server that cannot prove itself", async (security, options, reason) => {
    const { settings, mails } = await mailServer(options);
    const { id } = await mailChannel({ ...settings, security });
    expect((await testChannel(db, id, guard, PUBLIC_URL)).error).toMatch(reason);
    expect(mails).toEqual([]);
  });

  test("keeps its password through an edit, but not for another host", async () => {
    const { settings } = await mailServer({ authOptional: false, onAuth });
    const { id } = await mailChannel({ ...settings, ...login });
    await expect(changeChannel(db, id, { host: "localhost" }, guard)).rejects.toThrow("password: give it again");
    await changeChannel(db, id, { name: "Renamed" }, guard);
    expect((await testChannel(db, id, guard, PUBLIC_URL)).delivered).toBe(true);
  });
});
