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

test("an erasure leaves a limited webhook the one end that it is owed, with no figure and no other account", async () => {
  await drops({ group_by: ["account"], filters: { account: ["acme", "globex"] } });
  await channel({ accounts: ["acme"] });
  await store(calls(10, 0, 1, BROKEN), calls(30, 1, 4), calls(10, 4, 5, BROKEN), calls(30, 5, 8));
  await run(1);
  receiver.answers.push(...Array(50).fill({ status: 503 }));
  await run(2, 3, 4, 5, 6, 7, 8);
  await erase(db, { account: "acme" }, () => at(8.5));
  receiver.answers.length = 0;
  await run(9, 20, 21);
  const taken = receiver.requests.filter(({ status }) => status === 200);
  expect(taken.map(({ body }) => body.type)).toEqual(["alert.firing", "alert.resolved"]);
  expect(taken[1].body.data.summary).toContain("Its figures have been erased.");
  expect(taken[1].text).not.toMatch(/acme|globex/);
});
