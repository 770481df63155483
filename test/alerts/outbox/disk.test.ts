import { expect, test } from "vitest";
import { tellOfDisk } from "@/alerts/outbox/tell";
import { diskState } from "@/domain/health/disk";
import { alertRig, at } from "../rig";

const rig = await alertRig();
const disk = (freeMib: number, totalMib = 4096) => ({ free_bytes: freeMib * 2 ** 20, total_bytes: totalMib * 2 ** 20 });

test.each([
  [255, 1024, "disk_full"],
  [256, 1024, "disk_low"],
  [512, 1024, "disk_ok"],
  [1999, 20_000, "disk_low"],
  [5120, 1_000_000, "disk_ok"],
])("%i MiB free of %i is %s", (free, total, state) => {
  expect(diskState(disk(free, total))).toBe(state);
});

test("each channel hears once of each change, from two replicas, though free space wavers at the limits", async () => {
  await Promise.all([rig.channel({ url: `${rig.receiver.url}/hook` }), rig.slack(), rig.pager()]);
  await rig.channel({ name: "paused", url: `${rig.receiver.url}/paused`, paused: true });
  for (const [minute, free] of [2000, 500, 520, 500, 250, 270, 250, 2000, 2000].entries()) {
    await Promise.all([1, 2].map(() => tellOfDisk(rig.db, disk(free), at(minute))));
    await rig.deliver(minute);
  }

  expect(rig.sentTo("/hook").map(({ type }) => type)).toEqual(["disk.low", "disk.full", "disk.ok"]);
  expect(rig.titles()).toEqual(
    ["is nearly full", "is full", "has room again"].map((state) => `Bindwatch: The database's disk ${state}.`),
  );
  expect(rig.pagerEvents()).toEqual(["trigger 0", "trigger 1", "resolve 0", "resolve 1"]);
  expect(rig.sentTo("/pagerduty").flatMap(({ payload }) => payload?.severity ?? [])).toEqual(["warning", "critical"]);
  expect(rig.sentTo("/paused")).toEqual([]);
});
