import { z } from "zod";
import { acceptLink } from "@/auth/links";
import { changePassword, signIn } from "@/auth/passwords";
import { signOut } from "@/auth/sessions";
import { DEMO_PERSON } from "@/auth/start-links";
import { acceptanceSchema, passwordChangeSchema, signInSchema } from "@/domain/access/schemas";
import { ApiError } from "@/domain/errors";
import { operation } from "../core/operation";

/** `headers` set or clear the session's cookie. */
function withCookie(headers: Headers): Response {
  return new Response(null, { status: 204, headers });
}

export const postSignIn = operation({
  route: "POST /api/auth/sign-in",
  scope: "open",
  summary: "Sign in",
  body: signInSchema,
  audit: "own",
  handle: async ({ db, body, headers }) => withCookie(await signIn(db, body, headers)),
});

export const postSignOut = operation({
  route: "POST /api/auth/sign-out",
  scope: "read",
  underLimit: "same",
  summary: "Sign out",
  describe: ({ caller }) => ({ target: caller.kind === "person" ? `person ${caller.email}` : "no session" }),
  handle: async ({ db, headers }) => withCookie(await signOut(db, headers)),
});

export const postAcceptance = operation({
  route: "POST /api/auth/accept",
  scope: "open",
  summary: "Set a password with a one-time link, and sign in",
  body: acceptanceSchema,
  audit: "own",
  handle: async ({ db, body }) => withCookie(await acceptLink(db, body)),
});

export const postPassword = operation({
  route: "POST /api/auth/password",
  scope: "read",
  underLimit: "same",
  summary: "Change one's own password",
  body: passwordChangeSchema,
  audit: "own",
  handle: async ({ db, caller, body }) => {
    if (caller.kind !== "person")
      throw new ApiError(403, "forbidden", "Only a signed-in person has a password to change.");
    const passwords = { currentPassword: body.current_password, newPassword: body.new_password };
    return withCookie(await changePassword(db, caller, passwords));
  },
});

export const getDemoSignIn = operation({
  route: "GET /sign-in/demo",
  scope: "open",
  summary: "Sign in with the demo's link",
  query: z.object({ token: z.string() }),
  audit: "own",
  handle: async ({ db, query }) => {
    try {
      const headers = await signIn(db, signInSchema.parse({ email: DEMO_PERSON.email, password: query.token }));
      headers.set("location", "/");
      return new Response(null, { status: 303, headers });
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 401) throw error;
      return new Response(null, { status: 303, headers: { location: "/sign-in?old-demo-link" } });
    }
  },
});
