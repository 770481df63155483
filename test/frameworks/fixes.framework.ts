import { describe, expect, test } from "vitest";
import { fixFor } from "@/domain/fixes/fix";
import { FRAMEWORKS } from "@/domain/fixes/frameworks";
import { findingsOf } from "../diagnosis/support";
import { startCollector } from "../sdk/support";
import { converse } from "./application";
import { APPLICATIONS, type Mistake } from "./mistakes";
import manifest from "./package.json";

const TURNS = 14;

describe.each(Object.entries(APPLICATIONS))("%s", (id, application) => {
  const { name, version, fixes } = FRAMEWORKS[id];

  async function run(code: string, simulator = application.simulator) {
    const server = await startCollector();
    const result = await converse(id, { ...application, simulator }, code, { turns: TURNS, server });
    const causes = new Set((await findingsOf(server.events)).map(({ cause }) => cause));
    return { ...result, causes: [...causes], framework: server.events.at(-1).framework };
  }

  test.each<Mistake>(application.mistakes)("$name gives $cause, and its fix ends that", async (mistake) => {
    const broken = await run(mistake.code, mistake.simulator);
    expect(broken.causes).toEqual([mistake.cause]);
    expect(broken.sim.last.status).toBe(mistake.silent ? 200 : 400);
    if (mistake.breaksAt) expect(broken.finished + 1).toBe(mistake.breaksAt);
    expect(broken.framework).toEqual({ name, version });

    const fix = fixFor(mistake.cause, { framework: broken.framework });
    if (mistake.noSafeWay) return expect(fix.text).toContain("no safe way");
    expect(fix.written_for).toBe(`${name} ${version}`);
    const fixed = await run(fix.code, mistake.overflows ? undefined : mistake.simulator);
    expect(fixed).toMatchObject({ error: undefined, finished: TURNS, causes: [] });
    expect(fixed.sim.exchanges.flatMap(({ verdict }) => verdict.stale)).toEqual([]);
    expect(JSON.stringify(fixed.sim.last.request)).toContain('"signature"');
  });

  test("every snippet is run, in the version that it names", () => {
    const run = application.mistakes
      .filter(({ noSafeWay }) => !noSafeWay)
      .map(({ cause }) => fixFor(cause, {}, id as any).code);
    expect(new Set(run)).toEqual(new Set(fixes.flatMap(({ code }) => code ?? [])));
    expect(manifest.devDependencies[name]).toBe(version);
  });
});
