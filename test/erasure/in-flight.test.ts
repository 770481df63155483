import { expect, test } from "vitest";
import { evaluateRules } from "@/alerts/evaluate";
import { deliverDue } from "@/alerts/outbox/deliver";
import { erase } from "@/erasure/erase";
import { alertRig, at, BROKEN, calls, PUBLIC_URL } from "../alerts/rig";

const { db, guard, receiver, store, drops, channel, run, types } = await alertRig();

test("an erasure ends a firing that a webhook has had, though its delivery was not yet noted", async () => {
  await Promise.all([drops(), channel()]);
  await store(calls(5, 0, 1, BROKEN));
  await evaluateRules(db, at(1));
  const dying = Object.assign(Object.create(db), {
    transaction: (work) => (receiver.requests.length > 0 ? Promise.reject(new Error("crashed")) : db.transaction(work)),
  });
  const courier = { db: dying, guard, log: { warn() {} }, publicUrl: PUBLIC_URL, clock: () => at(1) };
  await expect(deliverDue(courier)).rejects.toThrow("crashed");
  await erase(db, { account: "acme" }, () => at(1.5));
  await run(2, 3, 4, 5);
  expect(types()).toEqual(["alert.firing", "alert.resolved"]);
});
