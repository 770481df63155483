import { type AuthenticatedKey, authenticateKey, hasScope } from "@/auth/keys";
import { isCrossOriginChange } from "@/auth/origins";
import { signedInPerson } from "@/auth/sessions";
import { limitOfPerson } from "@/db/access/limits";
import type { Database } from "@/db/client";
import type { Limit } from "@/domain/access/limit";
import { hasRole, type Person, REQUIREMENTS, type Requirement } from "@/domain/access/roles";
import { ApiError } from "@/domain/errors";

/** Who asks. An open operation does not look, so its caller is always anonymous. */
export type Caller =
  ({ kind: "key" } & AuthenticatedKey) | ({ kind: "person" } & Person & Limit) | { kind: "anonymous" };

const ANONYMOUS: Caller = { kind: "anonymous" };

/** A missing, wrong or revoked key or session is anonymous. A database failure throws. */
export async function identifyCaller(db: Database, request: Request, needed: Requirement): Promise<Caller> {
  const authorization = request.headers.get("authorization");
  // Another scheme, such as Basic, belongs to a proxy in front of us.
  if (needed !== "open" && /^Bearer\b/i.test(authorization ?? "")) {
    const key = await authenticateKey(db, authorization);
    return key ? { kind: "key", ...key } : ANONYMOUS;
  }
  if (isCrossOriginChange(request)) {
    throw new ApiError(403, "cross_origin", "A page of another origin cannot make changes here.");
  }
  if (needed === "open") return ANONYMOUS;
  const person = await signedInPerson(db, request.headers);
  return person ? { kind: "person", ...person, ...(await limitOfPerson(db, person)) } : ANONYMOUS;
}

export function requireScope(caller: Caller, needed: Requirement): void {
  if (needed === "open") return;
  if (caller.kind === "anonymous") {
    throw new ApiError(401, "unauthorized", "Sign in, or send a valid key as `Authorization: Bearer KEY`.");
  }
  const { key, role } = REQUIREMENTS[needed];
  if (caller.kind === "key" && !hasScope(caller.scope, key)) {
    throw new ApiError(403, "forbidden", `This needs the ${key} scope; the key has ${caller.scope}.`);
  }
  if (caller.kind === "person" && !hasRole(caller.role, role)) {
    throw new ApiError(
      403,
      "forbidden",
      `Only ${role === "admin" ? "an admin" : "a responder or an admin"} can do this.`,
    );
  }
}
