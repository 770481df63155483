from ...outline.canonical import content_blocks
from ...values import JsonObject, as_object, as_objects, first_string
from .responses_route import to_chat_request
from .turn import assistant_blocks


def _to_block(part: JsonObject) -> JsonObject:
    if part.get("type") == "file":
        return {"type": "document", "source": part.get("file")}
    if part.get("type") != "image_url":
        return part
    url = first_string(part.get("image_url"), as_object(part.get("image_url")).get("url")) or ""
    source = {"type": "base64", "data": url} if url.startswith("data:") else {"type": "url", "url": url}
    return {"type": "image", "source": source}


def _to_turn(message: JsonObject) -> JsonObject:
    role = message.get("role")
    if role == "assistant":
        return {"role": role, "content": assistant_blocks(message)}
    content = [_to_block(part) for part in as_objects(content_blocks(message.get("content")))]
    if role == "tool":
        content = [{"type": "tool_result", "tool_use_id": message.get("tool_call_id"), "content": content}]
    return {"role": "system" if role in ("system", "developer") else "user", "content": content}


def _to_tool(tool: JsonObject) -> JsonObject:
    function = tool.get("function")
    if not isinstance(function, dict):
        return tool
    return {
        "name": function.get("name"),
        "description": function.get("description"),
        "input_schema": function.get("parameters"),
        "defer_loading": tool.get("defer_loading"),
    }


def from_chat_request(request: JsonObject) -> JsonObject:
    """The Messages request that a gateway makes of this one."""
    if request.get("input") and not request.get("messages"):
        request = to_chat_request(request)
    turns: list[JsonObject] = []
    for turn in map(_to_turn, as_objects(request.get("messages"))):
        if turns and turns[-1]["role"] == turn["role"] != "assistant":
            turns[-1]["content"] += turn["content"]
        else:
            turns.append(turn)
    # Some gateways move later system messages up here too. Assuming so would accuse the users of the others.
    system = turns.pop(0)["content"] if turns and turns[0]["role"] == "system" else None
    return {name: request.get(name) for name in ("model", "stream", "thinking")} | {
        "system": system,
        "tools": [_to_tool(tool) for tool in as_objects(request.get("tools"))],
        "messages": turns if isinstance(request.get("messages"), list) else None,
    }
