import type { JsonObject } from "@/sdk/json";
import type { ReadBody } from "../files/body-files";
import type { Content } from "../record";

export interface Format {
  /** What identifies a record of this format. */
  matches(record: JsonObject): boolean;
  read(record: JsonObject, readBody: ReadBody): Content;
}
