import { createSilence, removeSilence } from "@/alerts/silences/manage";
import { limitSilence, silencesWithin } from "@/alerts/silences/within";
import { silenceSchema } from "@/domain/alerts/silence";
import { notFound } from "@/domain/errors";
import { actorOf } from "../core/audit-trail";
import { listOf, operation } from "../core/operation";
import * as results from "./results";

export const getSilences = operation({
  route: "GET /api/v1/silences",
  scope: "read",
  underLimit: "handler",
  summary: "List silences",
  result: listOf("silences", results.silence),
  handle: async ({ db, within }) => ({ silences: await silencesWithin(db, within, Date.now()) }),
});

export const postSilence = operation({
  route: "POST /api/v1/silences",
  scope: "respond",
  underLimit: "handler",
  summary: "Silence alerts",
  body: silenceSchema,
  result: results.silence,
  handle: async ({ db, body, caller, within }) =>
    createSilence(db, await limitSilence(db, within, body), Date.now(), await actorOf(db, caller)),
});

export const endSilence = operation({
  route: "DELETE /api/v1/silences/{id}",
  scope: "respond",
  underLimit: "handler",
  summary: "End a silence",
  uuidOf: "silence",
  handle: async ({ db, id, caller, within }) => {
    const now = Date.now();
    const isForeign = within && !(await silencesWithin(db, within, now)).some((own) => own.id === id.toLowerCase());
    if (isForeign) throw notFound("silence");
    await removeSilence(db, id, now, await actorOf(db, caller));
  },
});
