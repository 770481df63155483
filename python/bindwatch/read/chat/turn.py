"""The chat format keeps thinking, text and tool calls in separate fields, and so loses their order.

A response and its replay are put in the same order here, so that the loss never looks like an edit.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...outline.canonical import content_blocks
from ...values import JsonObject, as_object, as_objects, as_string, first_string, parse_json

# LiteLLM lists the API's own tools among the tool calls.
_SERVER_TOOL_IDS = ("srvtoolu_", "mcptoolu_")


def is_thinking(block: JsonObject) -> bool:
    return block.get("type") in ("thinking", "redacted_thinking")


def join_thinking(pieces: Iterable[JsonObject]) -> list[JsonObject]:
    """Streams deliver a block in pieces, of which the last has the signature. `index` tells OpenRouter's apart."""
    blocks: list[JsonObject] = []
    for piece in pieces:
        last = blocks[-1] if blocks else {}
        is_same_block = last.get("type") == piece.get("type") == "thinking" and last.get("index") == piece.get("index")
        if not is_same_block or (last.get("signature") and last["signature"] != piece.get("signature")):
            if piece.get("type") != "thinking" or piece.get("thinking") or piece.get("signature"):
                blocks.append(dict(piece))
        elif not last.get("signature"):
            last["thinking"] = (as_string(last.get("thinking")) or "") + (as_string(piece.get("thinking")) or "")
            last["signature"] = piece.get("signature")
    return blocks


def is_claude_format(name: object) -> bool:
    """OpenRouter marks each piece of reasoning with its maker's `format`."""
    return str(first_string(name, "unknown")).startswith(("anthropic", "unknown"))


def reasoning_pieces(details: object) -> Iterator[JsonObject]:
    """OpenRouter's `reasoning_details`, without those that other makers' models left in the history."""
    for detail in as_objects(details):
        if not is_claude_format(detail.get("format")):
            continue
        if detail.get("type") == "reasoning.encrypted":
            yield {"type": "redacted_thinking", "data": detail.get("data")}
        elif detail.get("type") == "reasoning.text":
            text, signature = detail.get("text") or "", detail.get("signature")
            yield {"type": "thinking", "thinking": text, "signature": signature, "index": detail.get("index")}


def _thinking_of(message: JsonObject, parts: list[JsonObject]) -> list[JsonObject]:
    """A block that stood behind text, or was sent twice, is marked: the API may have seen what is smoothed over."""
    # LiteLLM prefers blocks inside `content` to `thinking_blocks`, and passes either on as they are.
    for listed in (parts, as_objects(message.get("thinking_blocks"))):
        first_text = next((at for at, part in enumerate(listed) if part.get("text")), len(listed))
        marked = [part | {"rearranged": True} if at > first_text else part for at, part in enumerate(listed)]
        if blocks := [*filter(is_thinking, marked)]:
            return blocks
    pieces = [*reasoning_pieces(message.get("reasoning_details"))]
    signatures = [piece["signature"] for piece in pieces if piece.get("signature")]
    repeated = [signature for signature, following in pairwise(signatures) if signature == following]
    blocks = join_thinking(pieces)
    return [block | {"rearranged": True} if block.get("signature") in repeated else block for block in blocks]


def _tool_use(call: JsonObject) -> JsonObject:
    called = as_object(call.get("function"))
    written = called.get("arguments")
    if written is None or written == "":
        written = {}
    parsed = parse_json(written) if isinstance(written, str) else None
    kind = "server_tool_use" if (as_string(call.get("id")) or "").startswith(_SERVER_TOOL_IDS) else "tool_use"
    arguments = written if parsed is None else parsed
    return {"type": kind, "id": call.get("id"), "name": called.get("name"), "input": arguments}


def assistant_blocks(message: JsonObject) -> list[JsonObject]:
    parts = as_objects(content_blocks(message.get("content")))
    thinking = _thinking_of(message, parts)
    text = "".join(as_string(part.get("text")) or "" for part in parts)
    calls = [_tool_use(call) for call in as_objects(message.get("tool_calls"))]
    server_calls = [call for call in calls if call["type"] == "server_tool_use"]
    return [
        # The model thinks again after each server tool. Side by side, those blocks would pass for swallowed text.
        *(block for index, call in enumerate(server_calls) for block in (*thinking[index : index + 1], call)),
        *thinking[len(server_calls) :],
        *([{"type": "text", "text": text}] if text else []),
        *(call for call in calls if call["type"] == "tool_use"),
    ]
