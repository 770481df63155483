import { z } from "zod";
import type * as sessions from "./access/sessions";
import { ACCESS } from "./areas/access";
import { ALERTS } from "./areas/alerts";
import { DASHBOARD } from "./areas/dashboard";
import { DATA } from "./areas/data";
import { RELEASES } from "./areas/releases";
import { SERVER } from "./areas/server";
import { openApiDocument } from "./core/openapi";
import { type Area, type Declaration, operation, operationsOf } from "./core/operation";

/** Declared here, because it reads the table that lists it. */
export const readOpenApi = operation({
  route: "GET /api/v1/openapi.json",
  scope: "open",
  summary: "Read this document",
  result: z.looseObject({}),
  handle: async (): Promise<Record<string, unknown>> => openApiDocument(AREAS),
});

/** The public API. The operations on a session serve the browser alone, so they are in no area. */
export const AREAS = [
  DATA,
  ALERTS,
  RELEASES,
  ACCESS,
  { ...SERVER, modules: [...SERVER.modules, { readOpenApi }] },
  DASHBOARD,
] as const satisfies readonly Area[];

export const OPERATIONS: Record<string, Declaration> = Object.fromEntries(
  AREAS.flatMap(operationsOf).map((declared) => [declared.route, declared]),
);

type ExportsOf<Module> = Module extends unknown ? Module[keyof Module] : never;
type Declared = ExportsOf<(typeof AREAS)[number]["modules"][number] | typeof sessions>;

/** Every operation by its route. The browser imports this type, and no code. */
export type Operations = { [Each in Declared as Each["route"]]: Each };
