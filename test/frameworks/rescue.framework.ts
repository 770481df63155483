import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { FRAMEWORKS } from "@/domain/fixes/frameworks";
import { expectRescuedAndNamed } from "../support/rescued";
import { type Server, startServer } from "../support/server";
import { converse } from "./application";
import { ANTHROPIC_SDK, APPLICATIONS } from "./mistakes";

const TURNS = 20;
let server: Server;

beforeAll(async () => {
  server = await startServer();
});

afterAll(() => server?.stop());

describe.each(Object.entries({ typescript: ANTHROPIC_SDK, ...APPLICATIONS }))("%s", (id, application) => {
  const refused = application.mistakes.filter(({ silent }) => !silent);

  test.each(refused)("with $name, rescue finishes the conversation, and $cause is named", async (mistake) => {
    vi.stubEnv("BINDWATCH_RESCUE", "1");
    const simulator = mistake.simulator ?? application.simulator;
    const { finished, error, service } = await converse(id, { ...application, simulator }, mistake.code, {
      turns: TURNS,
      server: { url: server.url, key: server.adminKey },
    });
    expect({ finished, error }).toEqual({ finished: TURNS, error: undefined });
    await expectRescuedAndNamed(server, service, mistake.cause, FRAMEWORKS[id].name);
  });
});
