"""Applies a mend to a request, and undoes it for the event."""

import re
from typing import NamedTuple

from ..read.stream import Body
from ..values import JsonObject, as_list, as_object, as_objects
from .history import THINKING_LISTS, History, is_thinking
from .remedy import Mend

_MESSAGE_INDEX = re.compile(r"(?<=messages\.)\d{1,9}")


def _without_thinking(message: JsonObject) -> JsonObject:
    lists = (name for name in THINKING_LISTS if as_list(message.get(name)))
    return message | {name: [item for item in message[name] if not is_thinking(item)] for name in lists}


def _dropping_blocks(fields: JsonObject) -> JsonObject:
    thinking = as_object(fields.get("thinking"))
    binding = as_object(thinking.get("block_binding")) | {"prefix_mismatch_behavior": "drop_block"}
    return {"thinking": {"type": "adaptive", **thinking, "block_binding": binding}}


def mended_fields(history: History, mend: Mend, is_converse: bool) -> JsonObject:
    """The fields of the body that change. The beta that `drop_block` needs is added as it is to any call."""
    fields: JsonObject = {}
    if mend.drop_block is not None and is_converse:
        extra = as_object(history.body.get("additionalModelRequestFields"))
        fields["additionalModelRequestFields"] = extra | _dropping_blocks(extra)
    elif mend.drop_block is not None:
        fields |= _dropping_blocks(history.body)
    if mend.left_out:
        messages = dict(enumerate(history.body[history.field]))
        for turn in mend.left_out:
            messages[turn.index] = _without_thinking(turn.message)
            # The API refuses an empty message.
            if turn.is_only_thinking:
                del messages[turn.index]
        fields[history.field] = list(messages.values())
    return fields


class Undo(NamedTuple):
    """Turns a mended exchange into that of the request which the application made."""

    fields: JsonObject
    """As they were before the mend."""
    removed: list[int]
    """The indexes of the messages that were left out whole."""

    def request(self, sent: JsonObject) -> JsonObject:
        return {name: value for name, value in (sent | self.fields).items() if value is not None}

    def response(self, body: Body) -> Body:
        if not body.message or not isinstance(entries := body.message.get("input_transformations"), list):
            return body._replace(error_text=self._renumbered(body.error_text))
        entries = [entry | {"path": self._renumbered(entry.get("path") or "")} for entry in as_objects(entries)]
        return body._replace(message=body.message | {"input_transformations": entries})

    def _renumbered(self, text: str) -> str:
        return _MESSAGE_INDEX.sub(lambda sent: str(self._original(int(sent[0]))), text)

    def _original(self, index: int) -> int:
        for removed in self.removed:
            index += removed <= index
        return index
