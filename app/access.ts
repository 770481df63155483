import { redirect } from "next/navigation";
import { authenticateKey, hasScope, type Scope } from "@/auth/keys";
import { database } from "./database";

export interface Refusal {
  status: 401 | 403;
  code: string;
  message: string;
}

/** Undefined lets the request in. A database failure throws. */
export async function checkAccess(request: Request, scope: Scope): Promise<Refusal | undefined> {
  const key = await authenticateKey(database(), request.headers.get("authorization"));
  if (!key) return { status: 401, code: "unauthorized", message: "Send a valid key as `Authorization: Bearer KEY`." };
  if (hasScope(key.scope, scope)) return undefined;
  return { status: 403, code: "forbidden", message: `This needs the ${scope} scope; the key has ${key.scope}.` };
}

export interface Person {
  id: string;
  name: string;
  email: string;
  role: "viewer" | "admin";
}

/** Every page awaits this first. */
export async function requireRole(_role: Person["role"]): Promise<Person> {
  redirect("/sign-in");
}
