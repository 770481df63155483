import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { forwarder } from "@/cli/proxy/forward";
import { fetchUpstream } from "@/cli/proxy/upstream";
import { createMonitor } from "@/sdk/index";
import { serve } from "../../sdk/support";
import { CASES, expectedEvent, expectedRequest, seenEvent, seenRequest } from "./cases";

describe.each(["hook", "proxy"])("%s", (way) => {
  test.each(CASES)("$name", async ({ options = {}, calls }) => {
    let [seen, events, responses]: [object[], any[], any[]] = [[], [], []];
    const api = await serve(async (request, response) => {
      const count = seen.push(seenRequest(request.headers["anthropic-beta"], await text(request)));
      const { json, status = 200 } = responses[count - 1] ?? { json: "One request too many", status: 418 };
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));
    });
    const monitor = createMonitor({
      url: "",
      debug: true,
      rescue: options.rescue ?? true,
      reportingBeta: options.reporting_beta,
      log: (line) => line.includes("{") && events.push(...JSON.parse(line.slice(line.indexOf("{"))).events),
      fetch: way === "proxy" ? fetchUpstream : undefined,
    });
    const proxy = way === "proxy" && (await serve(forwarder(new URL(api.url), monitor, {})));

    for (const { path = "/v1/messages", headers, body, attempts, answer = -1 } of calls) {
      [seen, events, responses] = [[], [], attempts.map(({ response }) => response)];
      // A compact body is searched in pieces, and any other whole.
      const init = { method: "POST", headers, body: JSON.stringify(body, null, proxy ? 1 : 0) };
      const response = await (proxy ? fetch(proxy.url + path, init) : monitor.fetch(api.url + path, init));
      expect(await response.json()).toEqual(responses.at(answer).json);
      await monitor.flush();

      expect(seen).toEqual(attempts.map((attempt) => expectedRequest(body, attempt)));
      const expected = attempts.flatMap(expectedEvent);
      events.sort((a, b) => a.time.localeCompare(b.time));
      expect(events.map((event, index) => seenEvent(event, expected[index]))).toEqual(expected);
      const { event } = attempts.at(answer) ?? {};
      if (proxy && event !== null) expect(response.headers.get("x-bindwatch-rescue")).toBe(event?.rescue ?? null);
    }
  });
});
