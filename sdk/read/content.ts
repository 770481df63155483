import type { BlockShape } from "../event";
import { asArray, asObject, asString, type JsonObject } from "../json";

/** The shape of one of the API's content blocks, without its text. */
export function blockShape(block: JsonObject): BlockShape {
  const type = asString(block.type) ?? "unknown";
  const text = asString(block.thinking) ?? asString(block.text) ?? asString(block.connector_text);
  return { type, chars: text?.length, name: type.endsWith("tool_use") ? asString(block.name) : undefined };
}

/** After a server-side fallback, a message's own `model` can name the model that gave up. */
export function answeringModel(message: JsonObject): string | undefined {
  const lastOfType = (list: unknown, type: string): JsonObject =>
    asObject(asArray(list).findLast((item) => asObject(item).type === type));
  return (
    asString(asObject(lastOfType(message.content, "fallback").to).model) ??
    asString(lastOfType(asObject(message.usage).iterations, "fallback_message").model) ??
    asString(message.model)
  );
}
