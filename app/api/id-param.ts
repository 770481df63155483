import { z } from "zod";
import { ApiError } from "./handler";

export interface IdContext {
  params: Promise<{ id: string }>;
}

export function notFound(what: string): ApiError {
  return new ApiError(404, "not_found", `No ${what} has this id.`);
}

/** Text that is no UUID names nothing, and must not reach a `uuid` column. */
export async function uuidParam({ params }: IdContext, what: string): Promise<string> {
  const id = z.guid().safeParse((await params).id).data;
  if (!id) throw notFound(what);
  return id;
}
