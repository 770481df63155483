import { afterAll, describe, expect, test, vi } from "vitest";

// Release 0.1.0 wrote these values into databases. If one changes, an open alert never ends.
const RELEASED = [
  {
    group: { environment: "production", service: "agent" },
    key: '[null,null,"agent",null,"production",null,null,null]',
    digest: "3Z1wMgWdazzTj7oUT4uFNUmI4WW-p5tEQWv_Fn7larM",
  },
  {
    group: {
      account: 'Café "Ü"',
      model: "claude-opus-5",
      service: "agent",
      release: "1.4",
      environment: "production",
      route: "/chat",
      cause: "system_rerendered",
      path: "system.0",
    },
    key: '["Café \\"Ü\\"","claude-opus-5","agent","1.4","production","/chat","system_rerendered","system.0"]',
    digest: "LNfuM_e1YAdt4WPbjAnLCrsTIdRTZjR17BEjqP34CWU",
  },
];

/** The code as it would be with these labels added, in front of the present ones. */
async function withNewLabels(labels: string[]) {
  vi.resetModules();
  vi.doMock("@/domain/metrics/dimensions", async (original) => {
    const real: any = await original();
    return { ...real, DIMENSIONS: [...labels, ...real.DIMENSIONS] };
  });
  const { groupKey } = await import("@/domain/alerts/alert");
  const { groupDigest } = await import("@/db/alerts/states");
  return { groupKey, groupDigest } as any;
}

// Unit test files share their modules.
afterAll(() => {
  vi.doUnmock("@/domain/metrics/dimensions");
  vi.resetModules();
});

describe.each([[[]], [["region", "team"]]])("with the new labels %j", (labels) => {
  test("a group keeps the key and the stored digest that 0.1.0 gave it", async () => {
    const { groupKey, groupDigest } = await withNewLabels(labels);
    const found = RELEASED.map(({ group }) => ({ group, key: groupKey(group), digest: groupDigest(group) }));
    expect(found).toEqual(RELEASED);
  });
});

test("new labels tell groups apart, and their keys survive the next new label", async () => {
  const groups = [{}, { region: "eu" }, { region: "us" }, { team: "eu" }, { region: "eu", team: "eu" }];
  const keys = groups.map((await withNewLabels(["region", "team"])).groupKey);
  expect(new Set(keys).size).toBe(groups.length);
  expect(groups.map((await withNewLabels(["team", "zone", "region"])).groupKey)).toEqual(keys);
});
