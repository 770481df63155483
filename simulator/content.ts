import { modelFacts } from "./models";
import type { Random } from "./random";
import type { ScriptedBlock } from "./settings";
import { answersToolCall, type Block, type MessageRequest, type Schema, type Tool } from "./wire";

const REASONING = "The request needs one more fact, so the next step is to look it up before answering.";
const NOTE = "I found the record and am checking its details.";
/** No two answers are alike, as no two real ones are: a framework may use one as its summary. */
const answerText = (random: Random): string =>
  `Here is what I found, with the steps that led to it (${random.token(6)}).`;

function example(schema: Schema | undefined): unknown {
  if (schema?.enum) return schema.enum[0];
  if (schema?.type === "number" || schema?.type === "integer") return 1;
  if (schema?.type === "boolean") return true;
  if (schema?.type === "array") return [];
  if (schema?.type === "string") return "example";
  return Object.fromEntries((schema?.required ?? []).map((name) => [name, example(schema?.properties?.[name])]));
}

function callableTool({ tools, tool_choice }: MessageRequest, name: unknown = tool_choice?.name): Tool | undefined {
  return tools?.find((tool) => (name ? tool.name === name : tool.input_schema && !tool.defer_loading));
}

export function defaultBlocks(request: MessageRequest): ScriptedBlock[] {
  const last = request.messages.findLast((turn) => turn.role !== "system");
  const calls = callableTool(request) && request.tool_choice?.type !== "none" && !answersToolCall(last);
  return ["thinking", calls ? "tool_use" : "text"];
}

/** Fills in a scripted block. Gives nothing where the request's `thinking` setting rules the block out. */
export function makeBlock(scripted: ScriptedBlock, request: MessageRequest, model: string, random: Random): Block[] {
  const { type, ...given } = typeof scripted === "string" ? { type: scripted } : scripted;
  const { type: mode, display } = request.thinking ?? {};
  const summarised = display === "summarized" || display === "titles";
  const block = (made: Block): Block[] => [{ ...made, ...given }];
  const thinking = (text: string): Block[] => block({ type: "thinking", thinking: text, signature: random.token(64) });
  const reasons = mode !== "disabled" && mode !== "between_tools";
  switch (type) {
    case "thinking":
      return reasons ? thinking(summarised ? REASONING : "") : [];
    case "redacted_thinking":
      return reasons ? block({ type, data: random.token(64) }) : [];
    case "note":
    case "update":
      if (mode === "disabled" || (type === "note" && !modelFacts(model).swallowsNotes))
        return block({ type: "text", text: NOTE });
      return thinking(summarised || display === "updates" || mode === "between_tools" ? NOTE : "");
    case "text":
      return block({ type, text: answerText(random) });
    case "connector_text":
      return block({ type, connector_text: NOTE, signature: random.token(64) });
    case "tool_use": {
      const tool = callableTool(request, (given as Partial<Block>).name);
      const id = `toolu_${random.token(24)}`;
      return block({ type, id, name: tool?.name ?? "lookup", input: example(tool?.input_schema) });
    }
    case "server_tool_use": {
      const id = `srvtoolu_${random.token(24)}`;
      const call = block({ type, id, name: "web_search", input: { query: "example" } });
      return [...call, { type: "web_search_tool_result", tool_use_id: call[0]?.id, content: [] }];
    }
    case "compaction":
      return block({ type, content: `Summary ${random.token(8)}.`, encrypted_content: random.token(64) });
    default:
      return block({ type });
  }
}
