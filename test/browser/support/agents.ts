import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { MonitorOptions } from "../../../sdk/index";
import { startAgents } from "../../support/agents";
import type { Server } from "../../support/server";

/** Agents that report to the server, in an environment of their own. */
export function agentsFor(server: Server, options: MonitorOptions = {}) {
  const environment = randomUUID().slice(0, 8);
  const agents = startAgents({ url: server.url, key: server.adminKey, environment, ...options });

  /** Delivers every event, and waits until the diagnosis has found this many breaks. */
  async function settle(breaks: number | null) {
    await agents.flush();
    const query = new URLSearchParams({ environment, from: "2020-01-01", to: new Date().toISOString() });
    await expect
      .poll(async () => (await (await server.api(`/api/v1/metrics?${query}`)).json()).rows[0]?.breaks)
      .toBe(breaks);
  }
  return { ...agents, environment, settle };
}
