import { createSilence, removeSilence } from "@/alerts/silences/manage";
import { limitSilence } from "@/alerts/silences/within";
import { listSilences } from "@/db/alerts/silences";
import { silenceSchema } from "@/domain/alerts/silence";
import { actorOf } from "../core/audit-trail";
import { listOf, operation } from "../core/operation";
import * as results from "./results";

export const getSilences = operation({
  route: "GET /api/v1/silences",
  scope: "read",
  underLimit: "result",
  summary: "List silences",
  result: listOf("silences", results.silence),
  handle: async ({ db }) => ({
    silences: (await listSilences(db, Date.now())).map(({ within: _, ...silence }) => silence),
  }),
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
  underLimit: "id",
  summary: "End a silence",
  uuidOf: "silence",
  handle: async ({ db, id, caller }) => removeSilence(db, id, Date.now(), await actorOf(db, caller)),
});
