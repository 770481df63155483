import json
from collections.abc import Iterable

from ...values import (
    JsonObject,
    as_count,
    as_number,
    as_object,
    as_objects,
    as_string,
    first_string,
    parse_json,
    present,
    without_nulls,
)
from ..stream import Body
from .turn import assistant_blocks, is_thinking, join_thinking, reasoning_pieces

_STOP_REASONS = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens", "content_filter": "refusal"}


def first_choice(body: JsonObject) -> JsonObject:
    """With `n` above 1, only the first answer is read."""
    return next((choice for choice in as_objects(body.get("choices")) if not choice.get("index")), {})


def _first_number(*values: object) -> float | None:
    return as_count(next((value for value in values if value is not None), None))


def _to_usage(usage: JsonObject) -> JsonObject:
    """`prompt_tokens` includes the cached tokens, which the API's `input_tokens` does not."""
    details = as_object(usage.get("prompt_tokens_details"))
    prompt = as_count(usage.get("prompt_tokens"))
    read = _first_number(usage.get("cache_read_input_tokens"), details.get("cached_tokens"))
    written = _first_number(
        usage.get("cache_creation_input_tokens"),
        details.get("cache_write_tokens"),
        details.get("cache_creation_tokens"),
    )
    return present(
        input_tokens=prompt and max(0, prompt - (read or 0) - (written or 0)),
        output_tokens=usage.get("completion_tokens"),
        cache_read_input_tokens=read,
        cache_creation_input_tokens=written,
        cache_creation=details.get("cache_creation_token_details"),
        speed=usage.get("speed"),
        inference_geo=usage.get("inference_geo"),
    )


def _plain_reasoning(message: JsonObject) -> str:
    return first_string(message.get("reasoning_content"), message.get("reasoning")) or ""


def from_chat_response(body: JsonObject) -> Body:
    choice = first_choice(body)
    answer = as_object(choice.get("message"))
    content = assistant_blocks(answer)
    # A gateway that gives only the text of the thinking has lost its signature.
    if (thinking := _plain_reasoning(answer)) and not any(map(is_thinking, content)):
        content.insert(0, {"type": "thinking", "thinking": thinking})
    reason = as_string(choice.get("finish_reason"))
    error = choice.get("error") or body.get("error")
    if error and not content:
        return Body(error_text=json.dumps({"error": error}, ensure_ascii=False))
    cut_off = bool(error) or reason == "error"
    message = present(
        type="message",
        id=body.get("id"),
        model=body.get("model"),
        content=content,
        stop_reason=_STOP_REASONS.get(reason, reason) if reason and not cut_off else None,
        usage=_to_usage(body["usage"]) if isinstance(body.get("usage"), dict) else None,
        input_transformations=body.get("input_transformations"),
    )
    return Body(message, cut_off=cut_off)


def _join_calls(pieces: Iterable[JsonObject]) -> list[JsonObject]:
    calls: list[JsonObject] = []
    open_calls: dict[float | None, JsonObject] = {}
    for piece in pieces:
        index, added = as_number(piece.get("index")), as_object(piece.get("function"))
        # Some gateways give every call the same index.
        if index not in open_calls or (piece.get("id") and piece["id"] != open_calls[index]["id"]):
            open_calls[index] = {"id": piece.get("id"), "function": {"name": None, "arguments": ""}}
            calls.append(open_calls[index])
        function = open_calls[index]["function"]
        function["name"] = function["name"] or added.get("name")
        function["arguments"] += as_string(added.get("arguments")) or ""
    return calls


def fold_chunks(chunks: Iterable[JsonObject]) -> Body:
    body: JsonObject = {}
    choice: JsonObject = {}
    deltas: list[JsonObject] = []
    for chunk in chunks:
        body |= without_nulls(chunk) | {"id": body.get("id") or chunk.get("id")}
        choice |= without_nulls(first_choice(chunk))
        deltas.append(as_object(choice.pop("delta", None)))
    pieces = (as_objects(d.get("thinking_blocks")) or reasoning_pieces(d.get("reasoning_details")) for d in deltas)
    choice["message"] = {
        "content": "".join(as_string(delta.get("content")) or "" for delta in deltas),
        "reasoning": "".join(map(_plain_reasoning, deltas)),
        "thinking_blocks": join_thinking(piece for some in pieces for piece in some),
        "tool_calls": _join_calls(call for delta in deltas for call in as_objects(delta.get("tool_calls"))),
    }
    folded = from_chat_response(body | {"choices": [choice]})
    return folded._replace(streamed=True, cut_off=folded.cut_off or not choice.get("finish_reason"))


def status_in_error(error_text: str) -> int | None:
    """OpenRouter answers 200 before the model does, and gives the status of a later failure in the body."""
    code = str(as_object(as_object(parse_json(error_text)).get("error")).get("code"))
    return int(code) if code.isdecimal() and 400 <= int(code) < 600 else None
