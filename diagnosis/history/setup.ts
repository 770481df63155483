import { DIGEST_CHARS, type Outline, TOOL_LETTERS } from "@/sdk/outline/format";
import type { Edit } from "../finding";
import { type Block, readBlocks } from "./message";
import { Notes } from "./notes";
import type { ReferredTools } from "./referred";

export interface Tool {
  index: number;
  digest: string;
  deferred: boolean;
  /** Absent when the sender withholds names. */
  name?: string;
  /** Of an MCP toolset with a pinned list: its digest without that list. */
  unpinned?: string;
  /** An MCP toolset whose tools are deferred by default. */
  defersTools: boolean;
}

/** A request's `system` and `tools`. */
export interface Setup {
  system: Block[];
  /** By the digest of the name. */
  tools: Map<string, Tool>;
  /** The model that they were sent to. */
  model: string;
  /** Whether the outline has notes. */
  noted: boolean;
}

const NAME_DIGEST_AT = DIGEST_CHARS + 2;
const NAME_AT = NAME_DIGEST_AT + DIGEST_CHARS + 1;

export function readSetup(outline: Pick<Outline, "system" | "tools" | "notes">, model = ""): Setup {
  const { system, tools } = outline;
  const notes = new Notes(outline);
  const readTool = (line: string, index: number): [string, Tool] => [
    line.slice(NAME_DIGEST_AT, NAME_AT - 1),
    {
      index,
      digest: line.slice(1, 1 + DIGEST_CHARS),
      deferred: line[0] === TOOL_LETTERS.deferred,
      name: line.slice(NAME_AT) || undefined,
      unpinned: notes.get(`tools.${index}`, "like"),
      defersTools: notes.get(`tools.${index}`, "deferred") !== undefined,
    },
  ];
  return { system: readBlocks(system), tools: new Map(tools.map(readTool)), model, noted: notes.written };
}

function systemChange(then: Block[], now: Block[]): string | undefined {
  const changed = now.find((block, at) => block.digest !== then[at]?.digest);
  if (changed) return `system.${changed.index}`;
  return then.length > now.length ? `system.${(now.at(-1)?.index ?? -1) + 1}` : undefined;
}

/** A deferred tool is no part of the prompt until something refers to it. */
export function isInPrompt(key: string, tool: Tool | undefined, referred: ReferredTools): tool is Tool {
  return tool !== undefined && (!tool.deferred || referred.has(key));
}

/** Excuses a difference between two declarations of a tool, of which one may be absent. */
export type ToolExcuse = (before: Tool | undefined, after: Tool | undefined) => boolean;

function toolChange(then: Setup, now: Setup, referred: ReferredTools, excuse?: ToolExcuse): Edit | undefined {
  let addedOrRemoved: Tool | undefined;
  let redefined: Tool | undefined;
  for (const key of new Set([...now.tools.keys(), ...then.tools.keys()])) {
    const [before, after] = [then.tools.get(key), now.tools.get(key)];
    const [was, is] = [isInPrompt(key, before, referred), isInPrompt(key, after, referred)];
    if ((!was && !is) || before?.digest === after?.digest || excuse?.(before, after)) continue;
    const tool = (after ?? before) as Tool;
    if (before && after) redefined ??= tool;
    else if (!addedOrRemoved || tool.index < addedOrRemoved.index) addedOrRemoved = tool;
  }
  const tool = addedOrRemoved ?? redefined;
  const cause = addedOrRemoved ? "tool_set_changed" : "tool_schema_changed";
  return tool && { cause, path: `tools.${tool.name ?? tool.index}` };
}

export function setupEdit(then: Setup, now: Setup, referred: ReferredTools, excuse?: ToolExcuse): Edit | undefined {
  if (then === now) return undefined;
  const systemPath = systemChange(then.system, now.system);
  const toolEdit = toolChange(then, now, referred, excuse);
  if (systemPath === undefined) return toolEdit;
  return { cause: toolEdit ? "system_and_tools_changed" : "system_rerendered", path: systemPath };
}
