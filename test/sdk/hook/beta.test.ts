import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { REPORTING_BETA, UPDATES_BETA } from "@/simulator";
import { MESSAGES_URL, MODEL, params, postInit, startClient, startMonitor } from "../support";

describe.each(["middleware", "fetch"] as const)("the reporting beta, through %s", (hook) => {
  test("is the only change, beside the caller's own betas", async () => {
    const { client, sim } = await startClient(hook);
    await client.beta.messages.create(params({ betas: [UPDATES_BETA] }));
    expect(sim.last.betas).toEqual([UPDATES_BETA, REPORTING_BETA]);
    expect(sim.last.request).toEqual(params());
  });

  test("is left out when turned off, and on a thread, unless the caller sends it", async () => {
    const off = await startClient(hook, { reportingBeta: false });
    await off.client.messages.create(params());
    expect([off.sim.last.betas, (await off.events())[0].reporting_beta]).toEqual([[], "off"]);

    const { client, sim, events } = await startClient(hook);
    await client.beta.messages.create(params({ thread: { type: "create" } }));
    await client.beta.messages.create(params({ thread: { type: "create" }, betas: [REPORTING_BETA] }));
    await client.beta.messages.create(params({ system: 'Say "thread": {}', metadata: { thread: "x" } }));
    const counts = sim.exchanges.map(({ betas }) => betas.filter((beta) => beta === REPORTING_BETA).length);
    expect(counts).toEqual([0, 1, 1]);
    expect((await events()).map((event) => event.reporting_beta)).toEqual(["thread", "sent", "sent"]);
  });

  test.each(["api", "flat", "nested"] as const)(
    "is withdrawn unnoticed after a refusal in %s style",
    async (errorStyle) => {
      const { client, sim, events } = await startClient(hook, {}, { beta: "refused", errorStyle });
      await client.messages.stream(params()).finalMessage();
      await client.messages.create(params());
      await client.messages.create(params({ model: "claude-opus-5-5" }));
      expect(sim.exchanges.map(({ request, status }) => [request.model, status])).toEqual([
        [MODEL, 400],
        [MODEL, 200],
        [MODEL, 200],
        ["claude-opus-5-5", 400],
        ["claude-opus-5-5", 200],
      ]);
      const reported = await events();
      expect(reported.map((event) => [event.status, event.reporting_beta, event.input_transformations])).toEqual(
        Array(3).fill([200, "refused", undefined]),
      );
    },
  );

  test.each([
    [400, `Unsupported beta header: ${REPORTING_BETA}`],
    [403, `${REPORTING_BETA} is not on this team's allow list`],
  ])("is withdrawn after a gateway's %i in its own words", async (status, errorMessage) => {
    const { client, sim, events } = await startClient(hook);
    sim.script({ status, errorMessage });
    await client.messages.create(params());
    await client.messages.create(params());
    expect(sim.exchanges.map(({ betas }) => betas)).toEqual([[REPORTING_BETA], [], []]);
    expect(await events()).toMatchObject(Array(2).fill({ status: 200, reporting_beta: "refused" }));
  });

  test("is kept when an error only quotes it", async () => {
    const { client, sim } = await startClient(hook);
    const binding = { status: 400, errorMessage: `bound to a different conversation; see ${REPORTING_BETA}` };
    const echo = { status: 400, errorMessage: `Too long. Your headers: ${REPORTING_BETA}` };
    sim.script(binding, echo, { status: 400, errorMessage: "Too long." });
    await expect(client.messages.create(params())).rejects.toThrow(/different conversation/);
    await expect(client.messages.create(params())).rejects.toThrow(/Too long/);
    await client.messages.create(params());
    expect(sim.exchanges.map(({ betas }) => betas.length)).toEqual([1, 1, 0, 1]);
  });

  test("is not withdrawn when the caller sent it", async () => {
    const { client, sim, events } = await startClient(hook, {}, { beta: "refused" });
    await expect(client.beta.messages.create(params({ betas: [REPORTING_BETA] }))).rejects.toThrow(/Unexpected value/);
    expect(sim.exchanges).toHaveLength(1);
    expect(await events()).toMatchObject([{ status: 400, error: { kind: "beta_refused" } }]);
  });

  test("is not given up because of a refusal that the caller's own beta caused", async () => {
    const { client, sim, events } = await startClient(hook);
    const refusal = { status: 400, errorMessage: "invalid beta flag" };
    sim.script(refusal, refusal);
    await expect(client.beta.messages.create(params({ betas: ["made-up"] }))).rejects.toThrow(/invalid beta flag/);
    await client.messages.create(params());
    expect(sim.last.betas).toEqual([REPORTING_BETA]);
    expect(await events()).toMatchObject([{ error: { kind: "beta_refused" } }, { input_transformations: [] }]);
  });
});

describe("on the wire", () => {
  const INVOKE_URL = `http://127.0.0.1/model/us.anthropic.${MODEL}/invoke`;

  async function sent(url: string, init: RequestInit) {
    const seen: Request[] = [];
    const { monitor, events } = await startMonitor({
      fetch: async (input, init) => {
        seen.push(new Request(input, init));
        return Response.json({ type: "message", content: [] });
      },
    });
    await monitor.fetch(url, init);
    const [request] = seen as [Request];
    return { beta: request.headers.get("anthropic-beta"), body: await request.text(), events: await events() };
  }

  test.each([MESSAGES_URL, INVOKE_URL])("a signed request to %s is not changed", async (url) => {
    const init = { ...postInit(), headers: { authorization: "AWS4-HMAC-SHA256 Credential=made-up" } };
    expect(await sent(url, init)).toMatchObject({
      beta: null,
      body: init.body,
      events: [{ reporting_beta: "signed" }],
    });
  });

  test.each([
    ["may be paused", { resumption: { type: "enabled" } }, ""],
    ["resumes", { resumption: { type: "enabled", token: "made-up" } }, ""],
    ["may earn a credit", {}, "fallback-credit-2026-07-01"],
    ["may earn a credit after a server-side fallback", {}, "server-side-fallback-2026-07-01"],
    ["redeems a credit", { fallback_credit_token: "made-up" }, ""],
  ])("a request that %s keeps its betas, on every platform", async (_, fields, beta) => {
    const extra = { ...fields, anthropic_beta: beta ? [beta] : undefined };
    for (const [url, init] of [
      [MESSAGES_URL, { ...postInit(fields), headers: { "anthropic-beta": beta } }],
      [INVOKE_URL, { ...postInit(extra), headers: { "anthropic-beta": "" } }],
      [
        INVOKE_URL.replace(/invoke$/, "converse"),
        { ...postInit({ additionalModelRequestFields: extra }), headers: { "anthropic-beta": "" } },
      ],
    ] as const) {
      const unchanged = { beta: init.headers["anthropic-beta"], body: init.body };
      expect(await sent(url, init)).toMatchObject({ ...unchanged, events: [{ reporting_beta: "thread" }] });
    }
  });

  test("a request that turns resumption off gets the beta", async () => {
    const init = postInit({ resumption: { type: "disabled" }, fallback_credit_token: null });
    expect((await sent(MESSAGES_URL, init)).beta).toBe(REPORTING_BETA);
  });

  test("a refusal is noticed in a body that is no web stream", async () => {
    const answer = (status: number, text: string): any => ({
      status,
      ok: status === 200,
      headers: new Headers(),
      body: Readable.from([text]),
      clone: () => new Response(text),
    });
    const answers = [answer(400, "invalid beta flag"), answer(200, "{}")];
    const { monitor } = await startMonitor({ fetch: async () => answers.shift() });
    expect((await monitor.fetch(MESSAGES_URL, postInit())).status).toBe(200);
  });

  test("headers keep their spelling, so a wrapper that overrides one still does", async () => {
    let key: string | null = null;
    const { monitor } = await startMonitor({
      fetch: async (_, init) => {
        key = new Headers({ ...init?.headers, "X-Api-Key": "fresh" }).get("x-api-key");
        return Response.json({ type: "message" });
      },
    });
    await monitor.fetch(MESSAGES_URL, { ...postInit(), headers: { "X-Api-Key": "stale" } });
    expect(key).toBe("fresh");
  });

  test("a list of betas in the body is extended there", async () => {
    const { beta, body } = await sent(MESSAGES_URL, postInit({ anthropic_beta: [UPDATES_BETA] }));
    expect([beta, JSON.parse(body)]).toEqual([null, params({ anthropic_beta: [UPDATES_BETA, REPORTING_BETA] })]);
  });

  test("the rest of a body stays as written, spaces and 64-bit numbers too", async () => {
    const body = '{ "messages": [], "metadata": {"id":12345678901234567890} }';
    expect(await sent(INVOKE_URL, { method: "POST", body })).toMatchObject({
      body: `${body.slice(0, -1)},"anthropic_beta":["${REPORTING_BETA}"]}`,
      events: [{ reporting_beta: "sent" }],
    });
  });

  test.each(["/model/amazon.nova-pro-v1:0/converse", "/model/meta.llama3/invoke", "/v1/threads/t1/messages"])(
    "%s is not Claude's, and passes untouched",
    async (path) => {
      expect(await sent(`http://127.0.0.1${path}`, postInit())).toEqual({
        beta: null,
        body: postInit().body,
        events: [],
      });
    },
  );
});
