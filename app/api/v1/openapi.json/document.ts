import { z } from "zod";
import { version } from "@/package.json";
import { ACCESS_OPERATIONS } from "./access-operations";
import { ALERT_OPERATIONS } from "./alert-operations";
import { DASHBOARD_OPERATIONS } from "./dashboard-operations";
import { DATA_OPERATIONS } from "./data-operations";
import type { Operation, Operations } from "./operation";
import { SERVER_OPERATIONS } from "./server-operations";

const TAGS: { name: string; description: string; operations: Operations }[] = [
  { name: "Data", description: "Send events, and read what they add up to.", operations: DATA_OPERATIONS },
  { name: "Alerts", description: "Rules, channels and silences.", operations: ALERT_OPERATIONS },
  { name: "Access", description: "Keys, people and invitations.", operations: ACCESS_OPERATIONS },
  { name: "Server", description: "Bindwatch's own state.", operations: SERVER_OPERATIONS },
  {
    name: "Dashboard",
    description: "These serve the pages. Their answers follow the pages, so they are not described.",
    operations: DASHBOARD_OPERATIONS,
  },
];

export const OPERATIONS: Operations = Object.assign({}, ...TAGS.map((tag) => tag.operations));

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** As a client writes it, before any default or transformation. */
function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: "input" });
  return described;
}

function content(schemas: Record<string, z.ZodType>): object {
  return Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema: jsonSchema(schema) }]));
}

function parameters(path: string, query?: z.ZodType): object[] {
  const { properties = {}, required = [] } = query ? jsonSchema(query) : {};
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: "path",
      required: true,
      schema: { type: "string" },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
  ];
}

function success({ result }: Operation): object {
  if (!result) return { 204: { description: "Done" } };
  const schemas =
    result instanceof z.ZodType
      ? { "application/json": result }
      : Object.fromEntries(result.map((type) => [type, z.string()]));
  return { 200: { description: "Done", content: content(schemas) } };
}

function describe(tag: string, method: string, path: string, operation: Operation): object {
  const { scope, summary, description, query, body, otherBodies } = operation;
  return {
    operationId: `${method} ${path}`.match(/\w+/g)?.join("_"),
    tags: [tag],
    summary,
    description,
    security: scope === "open" ? [] : [{ key: [scope] }],
    parameters: parameters(path, query),
    requestBody: body && { required: true, content: content({ "application/json": body, ...otherBodies }) },
    responses: { ...success(operation), default: { $ref: "#/components/responses/Error" } },
  };
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const { name, operations } of TAGS) {
    for (const [route, operation] of Object.entries(operations)) {
      const [method = "", path = ""] = route.toLowerCase().split(" ");
      paths[path] = { ...paths[path], [method]: describe(name, method, path, operation) };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Bindwatch", version },
    servers: [{ url: "/" }],
    tags: TAGS.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      securitySchemes: {
        key: { type: "http", scheme: "bearer", description: "A key with the scope named, or with `admin`." },
      },
      responses: {
        Error: {
          description: "A refusal, with its cause. After a 429 or 503, send again when `Retry-After` says.",
          content: content({ "application/json": errorSchema }),
        },
      },
    },
  };
}
