import { ApiError } from "@/domain/errors";
import type { Arguments, BodyOf, Params, ParamsOf, ResultOf, Route } from "./types";

export function withParams(path: string, params: Params = {}): string {
  const search = new URLSearchParams();
  for (const [name, values] of Object.entries(params)) {
    for (const value of [values ?? []].flat()) search.append(name, String(value));
  }
  const query = search.toString();
  return query ? `${path}?${query}` : path;
}

type Field<Name extends string, Value, Empty> = Empty extends Value
  ? Partial<Record<Name, Value>>
  : Record<Name, Value>;
type Input<Name extends Route> = { signal?: AbortSignal } & Field<"params", ParamsOf<Name>, Record<never, never>> &
  Field<"body", BodyOf<Name>, undefined>;

/** Calls this server's API as the signed-in person. A failure carries the server's own message. */
export function request<Name extends Route>(route: Name, ...[input]: Arguments<Input<Name>>): Promise<ResultOf<Name>> {
  return send(route, input as object) as Promise<ResultOf<Name>>;
}

/** What forms call the fields whose names do not explain themselves. */
const FIELD_NAMES: Record<string, string> = {
  above: "The threshold",
  below: "The threshold",
  for_minutes: "The wait",
  from: "From",
  min_calls: "Fewest calls",
  min_conversations: "Fewest conversations",
  to: "To",
  url: "The URL",
};

/** Turns the API's `filters.service.0: must not be empty` into a sentence. */
function forForm(message: string): string {
  const [, path, problem] = /^([\w.]+): (.+?)\.?$/s.exec(message) ?? [];
  const field = path?.split(".").findLast((part) => Number.isNaN(Number(part)));
  if (!field || !problem) return message;
  const name = FIELD_NAMES[field] ?? `The ${field.replaceAll("_", " ")}`;
  return /^(must|is) /.test(problem) ? `${name} ${problem}.` : `${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`;
}

/** `request` without its types, for the hooks, which bring their own. */
export async function send(
  route: string,
  input: { params?: Params; body?: unknown; signal?: AbortSignal } = {},
): Promise<unknown> {
  const { params: { id, ...query } = {}, body, signal } = input;
  const [method, path = ""] = route.replace("{id}", encodeURIComponent(String(id))).split(" ");
  const json =
    body === undefined ? {} : { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(withParams(path, query), { method, signal, ...json }).catch((): never => {
    throw new ApiError(0, "unreachable", "The Bindwatch server cannot be reached.");
  });
  if (response.ok) return response.status === 204 ? undefined : response.json();
  const failure = await response.json().catch(() => undefined);
  const { code = "unknown", message = `The server answered ${response.status}.` } = failure?.error ?? {};
  if (code === "invalid_request" && body !== undefined) throw new ApiError(response.status, code, forForm(message));
  // The server's own words are for programs, which send a key.
  throw new ApiError(response.status, code, code === "unauthorized" ? "Your session has ended." : message);
}
