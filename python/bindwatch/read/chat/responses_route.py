"""A gateway's `/responses` route. It is put into the chat format, as gateways do, so that one reader serves both."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...values import JsonObject, as_list, as_number, as_object, as_objects, as_string, parse_json
from ..stream import Body
from .response import from_chat_response
from .turn import is_claude_format


def _joined_text(parts: object) -> str:
    return "".join(as_string(part.get("text")) or "" for part in as_objects(parts))


def _thinking_blocks(item: JsonObject) -> list[JsonObject]:
    """OpenRouter adds a `signature`. LiteLLM puts the API's blocks into `encrypted_content`, and others a signature."""
    if not is_claude_format(item.get("format")):
        return []
    sealed, signature = as_string(item.get("encrypted_content")), item.get("signature")
    if sealed and sealed.startswith("[") and isinstance(blocks := parse_json(sealed), list):
        return as_objects(blocks)
    thinking = _joined_text(item.get("content")) or _joined_text(item.get("summary"))
    if sealed and item.get("format") and not signature and not thinking:
        return [{"type": "redacted_thinking", "data": sealed}]
    return [{"type": "thinking", "thinking": thinking, "signature": signature or sealed}]


def _to_part(part: JsonObject) -> JsonObject:
    match part.get("type"):
        case "input_text" | "output_text":
            return {"type": "text", "text": part.get("text")}
        case "input_image":
            return {"type": "image_url", "image_url": part.get("image_url") or part.get("file_id")}
        case "input_file":
            return {"type": "file", "file": {name: part.get(name) for name in ("file_id", "file_data", "file_url")}}
        case _:
            return part


def _to_content(content: object) -> list[JsonObject]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else [*map(_to_part, as_objects(content))]


def _is_assistants(item: JsonObject) -> bool:
    kind = as_string(item.get("type")) or ""
    return item.get("role") == "assistant" or kind == "reasoning" or kind.endswith("_call")


def _assistant_message(items: list[JsonObject]) -> JsonObject:
    """The items of one answer, as one message. Its thinking stays where it stood among its text."""
    content: list[JsonObject] = []
    calls = []
    for item in items:
        content += _thinking_blocks(item) if item.get("type") == "reasoning" else _to_content(item.get("content"))
        if item.get("call_id"):
            called = {"name": item.get("name"), "arguments": item.get("arguments", item.get("input"))}
            calls.append({"id": item["call_id"], "function": called})
    return {"role": "assistant", "content": content, "tool_calls": calls}


def _to_messages(items: list[JsonObject]) -> Iterator[JsonObject]:
    for is_answer, run in groupby(items, _is_assistants):
        if is_answer:
            yield _assistant_message(list(run))
            continue
        for item in run:
            if item.get("call_id"):
                yield {"role": "tool", "tool_call_id": item["call_id"], "content": _to_content(item.get("output"))}
            else:
                yield {"role": item.get("role"), "content": _to_content(item.get("content"))}


def to_chat_request(request: JsonObject) -> JsonObject:
    said = request.get("input")
    items = [{"role": "user", "content": said}] if isinstance(said, str) else as_objects(said)
    is_held_by_gateway = (
        request.get("previous_response_id")
        or request.get("conversation")
        or any(item.get("type") == "item_reference" for item in items)
    )
    system = [{"role": "system", "content": request["instructions"]}] if request.get("instructions") else []
    tools = as_objects(request.get("tools"))
    return request | {
        "tools": [{"function": tool} if tool.get("type") == "function" else tool for tool in tools],
        # Part of a history would look like an edit of it.
        "messages": None if is_held_by_gateway else [*system, *_to_messages(items)],
    }


def _finish_reason(body: JsonObject, message: JsonObject) -> str:
    match body.get("status", "completed"):
        case "completed":
            return "tool_calls" if message["tool_calls"] else "stop"
        case "incomplete":
            is_filtered = as_object(body.get("incomplete_details")).get("reason") == "content_filter"
            return "content_filter" if is_filtered else "length"
        case _:
            return "error"


def from_responses_body(body: JsonObject) -> Body:
    message, usage = _assistant_message(as_objects(body.get("output"))), body.get("usage")
    if isinstance(usage, dict):
        usage = usage | {
            "prompt_tokens": usage.get("input_tokens"),
            "completion_tokens": usage.get("output_tokens"),
            "prompt_tokens_details": usage.get("input_tokens_details"),
        }
    choice = {"message": message, "finish_reason": _finish_reason(body, message)}
    return from_chat_response(body | {"choices": [choice], "usage": usage})


def fold_response_events(events: Iterable[JsonObject]) -> Body:
    """A stream's last event holds the whole response. One that is cut off leaves the items that it had begun."""
    response: JsonObject = {}
    items: dict[float | None, JsonObject] = {}
    for event in events:
        if isinstance(event.get("response"), dict):
            response = event["response"]
        elif isinstance(event.get("item"), dict):
            items[as_number(event.get("output_index"))] = event["item"]
        elif event.get("type") == "error":
            response = response | {"error": event.get("error") or event}
    output = as_list(response.get("output")) or list(items.values())
    return from_responses_body({"status": "in_progress"} | response | {"output": output})._replace(streamed=True)
