import * as calls from "../calls/calls";
import * as events from "../calls/events";
import * as metrics from "../calls/metrics";
import * as causes from "../causes/causes";
import type { Area } from "../core/operation";
import * as erasures from "../erasure/erasures";
import * as mcp from "../mcp/mcp";

export const DATA = {
  name: "Data",
  description: "Send events, and read what they add up to.",
  modules: [events, metrics, causes, calls, erasures, mcp],
} as const satisfies Area;
