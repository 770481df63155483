import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { AddressGuard } from "@/alerts/channels/address-guard";
import { send } from "@/alerts/channels/send";
import { newSigningSecret } from "@/alerts/channels/webhook";
import { channelSchema } from "@/domain/alerts/channel";
import { startMailServer, startReceiver } from "../receivers";

describe("addresses, judged as text with no connection", () => {
  test.each([
    ...[
      "127.0.0.1",
      "10.1.2.3",
      "172.16.0.1",
      "192.168.1.1",
      "169.254.1.1",
      "100.64.0.1",
      "0.0.0.0",
      "224.0.0.1",
      "198.18.0.1",
    ],
    ...[
      "[::1]",
      "[::]",
      "[fd00::1]",
      "[fe80::1]",
      "[::ffff:7f00:1]",
      "[::7f00:1]",
      "[64:ff9b::a00:1]",
      "[2002:a00:1::]",
      "LOCALHOST.",
    ],
  ])("%s is refused, naming the setting", (host) => {
    expect(new AddressGuard().refusal(host)).toContain("BINDWATCH_WEBHOOK_ALLOW");
  });

  test.each(["93.184.216.34", "[2606:2800:220:1::1]", "hooks.example.com"])("%s is not", (host) => {
    expect(new AddressGuard().refusal(host)).toBeUndefined();
  });

  test("the setting opens only what it lists", () => {
    const guard = new AddressGuard(" 10.1.0.0/16, fd00::/8,192.168.1.7 ,, Localhost");
    const hosts = ["10.1.2.3", "10.2.0.1", "[fd00::1]", "192.168.1.7", "192.168.1.8", "localhost", "127.0.0.1"];
    expect(hosts.filter((host) => guard.refusal(host))).toEqual(["10.2.0.1", "192.168.1.8", "127.0.0.1"]);
  });

  test.each(["10.0.0.0/33", "http://relay", "relay:8080"])("the entry %s is an error", (entry) => {
    expect(() => new AddressGuard(entry)).toThrow(`BINDWATCH_WEBHOOK_ALLOW holds "${entry}"`);
  });
});

describe("connections, on loopback", async () => {
  const [receiver, mailServer] = await Promise.all([startReceiver(), startMailServer()]);
  afterAll(() => [receiver, mailServer].map(({ close }) => close()));
  const lookups: string[] = [];
  beforeEach(() => {
    for (const list of [lookups, receiver.requests, mailServer.mails]) list.length = 0;
  });

  function attempt(allowed: string, settings: object) {
    const guard = new AddressGuard(allowed, async (host) => {
      lookups.push(host);
      return [{ address: "127.0.0.1", family: 4 }];
    });
    const channel = { id: "c", secret: newSigningSecret(), settings: channelSchema.parse({ name: "n", ...settings }) };
    return send(
      channel,
      { id: "d", thread: "t", content: { about: "test" }, publicUrl: "https://bindwatch.example" },
      guard,
    );
  }
  const hookAt = (host: string) => ({ type: "webhook", url: `http://${host}:${receiver.port}/` });
  const both = [hookAt("relay.test"), { ...mailServer.settings, host: "relay.test" }];

  test("a name that resolves to a private address is refused, as is that address in any spelling", async () => {
    for (const settings of [...both, mailServer.settings, ...["127.0.0.1", "2130706433", "0x7f.1"].map(hookAt)]) {
      expect((await attempt("", settings))?.error).toContain("BINDWATCH_WEBHOOK_ALLOW");
    }
    expect([...receiver.requests, ...mailServer.mails]).toEqual([]);
  });

  test.each(["relay.test", "127.0.0.0/8"])("allowed as %s, it is reached with a single look-up", async (allowed) => {
    for (const settings of both) expect(await attempt(allowed, settings)).toBeUndefined();
    expect(lookups).toEqual(["relay.test", "relay.test"]);
    expect(receiver.requests).toMatchObject([{ headers: { host: `relay.test:${receiver.port}` } }]);
    expect(mailServer.mails).toHaveLength(1);
  });

  test("a redirect is a failure, and is not followed", async () => {
    receiver.answers.push({ status: 307, headers: { location: `${receiver.url}/elsewhere` } });
    expect((await attempt("127.0.0.1", hookAt("127.0.0.1")))?.error).toContain("redirects are not followed");
    expect(receiver.requests.map(({ path }) => path)).toEqual(["/"]);
  });
});
