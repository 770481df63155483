"""Chooses how to mend a request that the API refused over its thinking."""

from itertools import pairwise
from typing import NamedTuple

from ..event import NotRescued
from .history import History, Turn

# These can only be about a replayed block, whether or not the error says which.
_ABOUT_A_BLOCK = ("prefix_binding", "signature", "thinking_modified")


class Mend(NamedTuple):
    drop_block: list[Turn] | None
    """Present when the API is asked to drop stale blocks. These turns are known to have some."""
    left_out: list[Turn]
    """The turns whose thinking is left out, oldest first."""


class Refusal(NamedTuple):
    kind: str
    named: int | None
    """The index of the message that the error names."""


class Circumstances(NamedTuple):
    """What of a request, besides its history, decides the remedy."""

    thinking_type: object
    may_drop_block: bool
    """The request can take `drop_block`, and its route is not known to lose it."""
    is_renumbered: bool
    """The API counts other messages than the request has: those of a gateway's translation, or of a whole thread."""


def _is_miscounted(history: History, tried: Mend) -> bool:
    """The API joins neighbours of one role and skips system-role messages before it counts."""
    roles = [message.get("role") for message in history.messages]
    is_uncounted = "system" in roles or any(role == following for role, following in pairwise(roles))
    return is_uncounted or any(turn.is_only_thinking for turn in tried.left_out)


def _turns_from(history: History, named: int) -> list[Turn]:
    """The thinking from the named message on. An open tool turn may lose all its thinking, but not a part."""
    start = named if history.open_from is None else min(named, history.open_from)
    return [turn for turn in history.turns if turn.index >= start]


def _strands_system_message(history: History, turn: Turn) -> bool:
    """A system-role message must precede an assistant turn, so that turn cannot go."""
    if not (turn.is_only_thinking and 0 < turn.index < len(history.messages) - 1):
        return False
    before, after = (history.messages[turn.index + step].get("role") for step in (-1, 1))
    return before == "system" and after != "assistant"


def remedy_for(refusal: Refusal, history: History, tried: Mend, given: Circumstances) -> Mend | NotRescued:
    """`tried` is how the refused attempt was mended already. No block that it left out is put back."""
    kind, named = refusal
    is_about_block = kind in _ABOUT_A_BLOCK
    names_block = kind in ("thinking_missing", "thinking_other") and named is not None
    if not (is_about_block or names_block):
        return "no_remedy"
    start = 0 if named is None or given.is_renumbered or _is_miscounted(history, tried) else named
    left_out = set(tried.left_out)
    suspects = [turn for turn in _turns_from(history, start) if turn not in left_out]
    if not suspects and is_about_block:
        suspects = [turn for turn in history.turns if turn not in left_out]
    if not suspects:
        return "no_thinking"

    if kind == "prefix_binding" and given.may_drop_block:
        return Mend([turn for turn in suspects if turn.index >= start][:1], tried.left_out)
    if given.thinking_type == "enabled" and history.open_from is not None:
        return "open_tool_turn"
    if any(_strands_system_message(history, turn) for turn in suspects):
        return "empty_turn"
    left_out.update(suspects)
    drop_block = tried.drop_block if given.may_drop_block else None
    return Mend(drop_block, [turn for turn in history.turns if turn in left_out])
