"""Bedrock Converse bodies, translated into the Messages format so that one reader serves both."""

from base64 import b64decode

from ..outline.canonical import field_text
from ..values import JsonObject, as_list, as_object, as_objects, as_string, present


def redacted_data(redacted_content: object) -> str:
    """Converse wraps the API's `data` text in one more layer of base64."""
    return b64decode((as_string(redacted_content) or "") + "==").decode("latin-1")


def _reasoning_block(reasoning: JsonObject) -> JsonObject:
    if reasoning.get("redactedContent"):
        return {"type": "redacted_thinking", "data": redacted_data(reasoning["redactedContent"])}
    fields = as_object(reasoning.get("reasoningText"))
    return present(type="thinking", thinking=fields.get("text"), signature=fields.get("signature"))


def tool_use_block(call: JsonObject) -> JsonObject:
    kind = "server_tool_use" if call.get("type") == "server_tool_use" else "tool_use"
    return present(type=kind, id=call.get("toolUseId"), name=call.get("name"), input=call.get("input", {}))


def _to_block(block: JsonObject) -> JsonObject:
    """A Converse block is an object with one key, which names its kind."""
    kind, value = next((field for field in block.items() if field[1] is not None), ("unknown", None))
    fields = as_object(value)
    match kind:
        case "text":
            return {"type": "text", "text": value}
        case "reasoningContent":
            return _reasoning_block(fields)
        case "toolUse":
            return tool_use_block(fields)
        case "toolResult":
            return {
                "type": "tool_result",
                "tool_use_id": fields.get("toolUseId"),
                "content": _to_blocks(fields.get("content")),
                "is_error": fields.get("status") == "error",
            }
        case "citationsContent":
            return {"type": "text", "text": "".join(field_text(p, "text") for p in as_objects(fields.get("content")))}
    return {"type": kind, "value": value}


def _without_cache_points(items: object) -> list[JsonObject]:
    """A cache point becomes `cache_control` on its neighbour, which is no part of the history."""
    return [item for item in as_objects(items) if item.get("cachePoint") is None]


def _to_blocks(items: object) -> list[JsonObject]:
    return [_to_block(block) for block in _without_cache_points(items)]


def _to_tool(tool: JsonObject) -> JsonObject:
    spec = tool.get("toolSpec")
    if not isinstance(spec, dict):
        return as_object(tool.get("systemTool"))
    return spec | {"inputSchema": None, "input_schema": as_object(spec.get("inputSchema")).get("json")}


def from_converse_request(request: JsonObject) -> JsonObject:
    extra = as_object(request.get("additionalModelRequestFields"))
    tools = _without_cache_points(as_object(request.get("toolConfig")).get("tools"))
    messages = as_objects(request.get("messages"))
    return extra | {
        "system": _to_blocks(request.get("system")),
        "tools": [*map(_to_tool, tools), *as_list(extra.get("tools"))],
        "messages": [{"role": turn.get("role"), "content": _to_blocks(turn.get("content"))} for turn in messages],
    }


def from_converse_usage(usage: JsonObject) -> JsonObject:
    details = as_objects(usage.get("cacheDetails"))
    written = {f"ephemeral_{detail.get('ttl')}_input_tokens": detail.get("inputTokens") for detail in details}
    return present(
        input_tokens=usage.get("inputTokens"),
        output_tokens=usage.get("outputTokens"),
        cache_read_input_tokens=usage.get("cacheReadInputTokens"),
        cache_creation_input_tokens=usage.get("cacheWriteInputTokens"),
        cache_creation=written or None,
    )


def from_converse_response(response: JsonObject) -> JsonObject:
    return as_object(response.get("additionalModelResponseFields")) | {
        "type": "message",
        "role": "assistant",
        "content": _to_blocks(response["output"]["message"].get("content")),
        "stop_reason": response.get("stopReason"),
        "usage": from_converse_usage(as_object(response.get("usage"))),
    }
