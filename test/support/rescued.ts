import { expect } from "vitest";
import { DAY_MS, toIso } from "@/domain/time";
import { PATIENTLY } from "./processes";
import type { Server } from "./server";

/** The dashboard names the service's cause and framework, and knows that rescue is on. */
export async function expectRescuedAndNamed(server: Server, service: string, cause: string, framework: string) {
  const read = async (route: string, params: object = {}): Promise<any> => {
    const range = { from: toIso(Date.now() - DAY_MS), to: toIso(Date.now() + DAY_MS) };
    return (await server.api(`/api/v1/${route}?${new URLSearchParams({ ...range, service, ...params })}`)).json();
  };
  const causes = async () => (await read("causes")).rows;
  await expect.poll(async () => (await causes()).map((row) => row.cause), PATIENTLY).toContain(cause);
  const rows = await causes();
  expect(rows.map((row) => row.cause)).not.toContain("thinking_stripped");
  const { environment, path } = rows.find((row) => row.cause === cause);
  expect(await read("causes/advice", { environment, cause, ...(path && { path }) })).toMatchObject({
    now: expect.stringMatching(/^Leave rescue on/),
    situation: { framework: { name: framework } },
  });
}
