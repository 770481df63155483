import { expect, test } from "vitest";
import { Bases } from "@/sdk/outline/bases";
import { patchOutline } from "@/sdk/outline/delta";
import cases from "./cases.json";

const time = "2026-12-25T09:30:00.120Z";

test.each(cases as any[])("$name", ({ calls }) => {
  const bases = new Bases();
  for (const [index, { outline, delta }] of calls.entries()) {
    const { sent } = bases.shorten({ id: `msg_${index}`, time, model: "m", outline });
    const base = delta && calls[delta.base].outline;
    const name = delta && { id: `msg_${delta.base}`, time, tag: base.tag };
    expect(sent).toEqual(delta ? { ...outline, ...delta, version: 2, base: name } : outline);
    if (delta) expect(patchOutline(sent as any, base)).toEqual(outline);
  }
});
