import { z } from "zod";
import type { Database, Executor } from "@/db/client";
import type { Limit } from "@/domain/access/limit";
import type { Requirement } from "@/domain/access/roles";
import type { Caller } from "./caller";

/** A method and a path, such as `DELETE /api/v1/keys/{id}`. */
type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
type Schema = z.ZodType | undefined;
type ResultShape = Schema | readonly string[];

/** What a client needs to know of an operation. */
export interface Declaration<
  Name extends Route = Route,
  Query extends Schema = Schema,
  Body extends Schema = Schema,
  Result extends ResultShape = ResultShape,
> {
  route: Name;
  /** `open` needs no key or session. `respond` needs a responder, or an admin key. */
  scope: Requirement;
  /**
   * How it serves a key or a person with a limit. Without this it refuses them.
   * - `query`: all that it reads follows from its query, which reaches it narrowed to the limit.
   * - `id`: it touches only what its `{id}` names, and a foreign one is a 404 before it runs.
   * - `result`: its answer is made of `limited` shapes, which are trimmed after it has run.
   * - `handler`: these three are not enough, so the handler also keeps to `within` itself.
   * - `same`: its answer says nothing of any service or account.
   */
  underLimit?: "query" | "id" | "result" | "handler" | "same";
  /** It concerns all the calls of a service, as the verdict on a release does. A limit on accounts is then refused. */
  wholeServices?: true;
  summary: string;
  description?: string;
  query?: Query;
  body?: Body;
  /** By media type, for a body that is not only JSON. */
  otherBodies?: Record<string, z.ZodType>;
  /** The JSON of a 200, or the media types of one that is text. Without it, the answer is a 204. */
  result?: Result;
}

/** What every handler gets beside its input. */
export interface Context<Db extends Executor = Database> {
  db: Db;
  caller: Caller;
  /** This server's address, for links. */
  origin: string;
  /** Of the HTTP request, if there is one. Only the operations on a browser's session need them. */
  headers: Headers;
}

type Parsed<Given> = Given extends z.ZodType ? z.output<Given> : undefined;

/**
 * An operation that is not a GET runs in one transaction with its audit entry, unless it names one of these:
 * - `none`: it writes nothing, like a backtest. This is the default for a GET.
 * - `ahead`: the entry is committed first. For exports, and for work that cannot hold a transaction open, which gets a
 *   second entry when it ends.
 * - `own`: the handler writes its entries, because it learns who asks only as it runs.
 */
export type AuditMode = "none" | "ahead" | "own";

/** Replaces what an audit entry says by default. It must hold no secret. */
export interface Described {
  target?: string;
  details?: readonly string[];
}

interface Checked<Name, Query, Body> {
  id: Name extends `${string}{id}${string}` ? string : undefined;
  query: Parsed<Query>;
  body: Parsed<Body>;
  /** The caller's limit, if they have one. */
  within?: Limit;
}

/** The transaction, for an operation that runs in one. Otherwise the pool. */
type DbOf<Name, Exception> = Name extends `GET ${string}`
  ? Database
  : [Exception] extends [undefined]
    ? Executor
    : Database;

export type Answer<Result> = Result extends z.ZodType
  ? Promise<z.output<Result>>
  : Result extends readonly string[]
    ? Promise<Response>
    : Promise<void> | Promise<Response>;

export interface Operation<
  Name extends Route = Route,
  Query extends Schema = Schema,
  Body extends Schema = Schema,
  Result extends ResultShape = ResultShape,
  Audit extends AuditMode | undefined = AuditMode | undefined,
  Slow extends true | undefined = true | undefined,
> extends Declaration<Name, Query, Body, Result> {
  /** What the path's `{id}` names, when that is a UUID. Other text is then a 404, and reaches no `uuid` column. */
  uuidOf?: string;
  /** For work that must finish however long it takes: `db` is then a connection of its own. It is audited `ahead`. */
  noTimeLimit?: Slow;
  audit?: Audit;
  /** The answer to a body that is not JSON, where a protocol prescribes its own. */
  unreadable?: object;
  /** For a target that db/audit/targets.ts does not know. `result` is undefined until the handler has succeeded. */
  describe?(
    input: Context<Executor> & Checked<Name, Query, Body> & { result: Parsed<Result> | undefined },
  ): Described | Promise<Described>;
  handle(input: Context<DbOf<Name, Audit | Slow>> & Checked<Name, Query, Body>): NoInfer<Answer<Result>>;
}

/** Declares an operation. Its route, its part of the OpenAPI document and the browser's types all follow from this. */
export function operation<
  Name extends Route,
  Query extends Schema = undefined,
  Body extends Schema = undefined,
  Result extends ResultShape = undefined,
  Audit extends AuditMode | undefined = undefined,
  Slow extends true | undefined = undefined,
>(declared: Operation<Name, Query, Body, Result, Audit, Slow>): Operation<Name, Query, Body, Result, Audit, Slow> {
  return declared;
}

/** One tag of the OpenAPI document. */
export interface Area {
  name: string;
  description: string;
  /** Each of these exports operations and nothing else. */
  modules: readonly Record<string, Declaration>[];
}

export function operationsOf({ modules }: Area): Declaration[] {
  return modules.flatMap((module) => Object.values(module));
}

/** The result `{ [name]: Item[] }`. */
export function listOf<Name extends string, Item extends z.ZodType>(
  name: Name,
  item: Item,
): z.ZodObject<Record<Name, z.ZodArray<Item>>> {
  return z.object({ [name]: z.array(item) } as Record<Name, z.ZodArray<Item>>);
}
