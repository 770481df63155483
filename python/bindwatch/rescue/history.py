"""Where a request holds thinking, in the format in which the client wrote it."""

from typing import NamedTuple

from ..read.chat.responses_route import to_chat_request
from ..read.chat.turn import assistant_blocks, reasoning_pieces
from ..read.converse import redacted_data
from ..values import JsonObject, as_list, as_object, as_objects, as_string, first_string

# The last two are those of chat gateways.
THINKING_LISTS = ("content", "thinking_blocks", "reasoning_details")


def is_thinking(item: object) -> bool:
    block = as_object(item)
    if block.get("type") in ("thinking", "redacted_thinking") or isinstance(block.get("reasoningContent"), dict):
        return True
    return str(block.get("type")).startswith("reasoning.") and any(reasoning_pieces([block]))


def _signature_field(block: JsonObject) -> str | None:
    in_converse = as_object(as_object(block.get("reasoningContent")).get("reasoningText"))
    return first_string(block.get("signature"), in_converse.get("signature"))


def _signature_of(block: JsonObject) -> str:
    signature = first_string(_signature_field(block), block.get("data"))
    return signature or redacted_data(as_object(block.get("reasoningContent")).get("redactedContent"))


def _thinking_of(message: JsonObject) -> list[JsonObject]:
    return [item for name in THINKING_LISTS for item in as_list(message.get(name)) if is_thinking(item)]


def signatures_of(message: JsonObject) -> list[str]:
    return [signature for block in _thinking_of(message) if (signature := _signature_of(block))]


class Turn:
    """An assistant message with thinking. Its blocks stay or go together, since the API refuses a part of them."""

    def __init__(self, index: int, message: JsonObject, written: JsonObject) -> None:
        self.index = index
        self.message = message
        self._written = written
        self.signatures = signatures_of(message)

    @property
    def is_searchable(self) -> bool:
        """Some block has a field named `signature`. Redacted and unsigned ones have none."""
        return any(map(_signature_field, [self._written, *_thinking_of(self._written)]))

    @property
    def block_count(self) -> int:
        """A chat message may hold a block in pieces, or in two lists."""
        in_content = sum(map(is_thinking, as_list(self.message.get("content"))))
        return in_content or sum(map(is_thinking, assistant_blocks(self.message)))

    @property
    def is_only_thinking(self) -> bool:
        content = self.message.get("content")
        return not (self.message.get("tool_calls") or as_string(content)) and all(map(is_thinking, as_list(content)))


class History(NamedTuple):
    body: JsonObject
    field: str
    """The field that holds the history. `input` is that of `/responses`."""
    messages: list[JsonObject]
    turns: list[Turn]
    open_from: int | None
    """The index of the first message of the open tool turn, if there is one."""


def _answers_tool(message: JsonObject) -> bool:
    blocks = as_objects(message.get("content"))
    return message.get("role") == "tool" or any(b.get("type") == "tool_result" or "toolResult" in b for b in blocks)


def _open_from(messages: list[JsonObject]) -> int | None:
    start = len(messages)
    for index in reversed(range(len(messages))):
        # Text that directly follows tool results joins them, and opens no turn.
        if messages[index].get("role") == "user" and not any(
            map(_answers_tool, messages[max(index - 1, 0) : index + 1])
        ):
            break
        start = index
    return start if any(message.get("role") == "assistant" for message in messages[start:]) else None


def _item_as_message(item: JsonObject) -> JsonObject:
    """An item of `/responses` as a message. Its thinking is an item of its own, so it goes whole."""
    if item.get("type") == "reasoning":
        return as_object(to_chat_request({"input": [item]})["messages"][0])
    return item | {"role": "tool" if "output" in item else "assistant"} if item.get("call_id") else item


def read_history(body: JsonObject) -> History:
    field = "input" if isinstance(body.get("input"), list) else "messages"
    items = as_objects(body.get(field))
    messages = list(map(_item_as_message, items)) if field == "input" else items
    turns = [
        Turn(index, message, items[index])
        for index, message in enumerate(messages)
        if message.get("role") == "assistant" and _thinking_of(message)
    ]
    return History(body, field, messages, turns, _open_from(messages))
