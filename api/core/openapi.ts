import { z } from "zod";
import { REQUIREMENTS } from "@/domain/access/roles";
import { version } from "@/package.json";
import { type Area, type Declaration, operationsOf } from "./operation";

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

function success({ result }: Declaration): object {
  if (!result) return { 204: { description: "Done" } };
  const schemas =
    result instanceof z.ZodType
      ? { "application/json": result }
      : Object.fromEntries(result.map((type) => [type, z.string()]));
  return { 200: { description: "Done", content: content(schemas) } };
}

function describe(tag: string, method: string, path: string, operation: Declaration): object {
  const { scope, summary, description, query, body, otherBodies } = operation;
  return {
    operationId: `${method} ${path}`.match(/\w+/g)?.join("_"),
    tags: [tag],
    summary,
    description,
    security: scope === "open" ? [] : [{ key: [REQUIREMENTS[scope].key] }],
    parameters: parameters(path, query),
    requestBody: body && { required: true, content: content({ "application/json": body, ...otherBodies }) },
    responses: { ...success(operation), default: { $ref: "#/components/responses/Error" } },
  };
}

export function openApiDocument(areas: readonly Area[]): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const area of areas) {
    for (const operation of operationsOf(area)) {
      const [method = "", path = ""] = operation.route.toLowerCase().split(" ");
      paths[path] = { ...paths[path], [method]: describe(area.name, method, path, operation) };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Bindwatch", version },
    servers: [{ url: "/" }],
    tags: areas.map(({ name, description }) => ({ name, description })),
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
