/** README.md in the folder above describes each field. */

import { readFileSync } from "node:fs";
import path from "node:path";
import { REPORTING_BETA } from "@/simulator";

interface Attempt {
  sent?: object;
  beta?: boolean;
  response: { status?: number; json: unknown };
  event?: { rescue?: string } | null;
}

interface Case {
  name: string;
  options?: { rescue?: boolean; reporting_beta?: boolean };
  calls: { path?: string; headers?: Record<string, string>; body: object; attempts: Attempt[]; answer?: number }[];
}

const ALWAYS_COMPARED = ["status", "rescue", "rescue_stripped_blocks", "not_rescued", "count_tokens"];

const read = (file: string) => readFileSync(path.join(import.meta.dirname, file), "utf8");
const parts = JSON.parse(read("parts.json"));

export const CASES: Case[] = JSON.parse(read("cases.json"), (_, value) =>
  typeof value === "string" && value.startsWith("@") ? parts[value.slice(1)] : value,
);

export const seenRequest = (beta: unknown, text: string) => ({ beta: beta === REPORTING_BETA, body: JSON.parse(text) });

export const expectedRequest = (body: object, { beta = true, sent }: Attempt) => ({ beta, body: { ...body, ...sent } });

export const expectedEvent = ({ response, event }: Attempt) =>
  event === null ? [] : [{ status: response.status ?? 200, ...event }];

export const seenEvent = (event: object, expected = {}) =>
  Object.fromEntries([...ALWAYS_COMPARED, ...Object.keys(expected)].map((name) => [name, event[name]]));
