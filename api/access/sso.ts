import { z } from "zod";
import { localPath } from "@/auth/origins";
import { admit } from "@/auth/sso/admit";
import { beginSso, callbackSchema, ssoError, verifySso } from "@/auth/sso/provider";
import { type SsoSettings, ssoFromEnv } from "@/auth/sso/settings";
import { describeSsoFailure } from "@/domain/access/sso-failures";
import { ApiError } from "@/domain/errors";
import { operation } from "../core/operation";

function requireSso(): SsoSettings {
  const settings = ssoFromEnv();
  if (!settings) throw new ApiError(404, "not_found", "Single sign-on is not set up on this server.");
  return settings;
}

export const postSso = operation({
  route: "POST /api/auth/sso",
  scope: "open",
  summary: "Begin a single sign-on",
  body: z.object({ next: z.string().max(2000).catch("/") }),
  result: ["application/json"],
  audit: "none",
  handle: async ({ db, body }) => {
    const { url, headers } = await beginSso(db, requireSso(), localPath(body.next));
    return Response.json({ url }, { headers });
  },
});

export const getSsoReturn = operation({
  route: "GET /sign-in/sso",
  scope: "open",
  summary: "Come back from the identity provider",
  query: callbackSchema,
  audit: "own",
  handle: async ({ db, query, headers: request }) => {
    const settings = requireSso();
    try {
      const { claims, next, headers } = await verifySso(db, settings, query, request);
      const session = await admit(db, settings, claims);
      if (typeof session === "string") throw ssoError(session);
      for (const cookie of headers.getSetCookie()) session.append("set-cookie", cookie);
      session.set("location", localPath(next));
      return new Response(null, { status: 303, headers: session });
    } catch (error) {
      if (!(error instanceof ApiError) || !describeSsoFailure(error.code)) throw error;
      return new Response(null, { status: 303, headers: { location: `/sign-in?failed=${error.code}` } });
    }
  },
});
