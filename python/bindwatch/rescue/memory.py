"""Knows a mended conversation again by digests of its signatures, so it needs no label and holds no content."""

import re
from itertools import accumulate

from ..values import JsonObject, as_list, compact_json, parse_json
from .history import History, Turn, is_thinking
from .marks import Marks
from .remedy import Mend

# About 9 MB.
_MAX_MARKS = 100_000

# On a signature: its conversation is sent with `drop_block`.
_DROPS = 1
# On a signature, and on the history up to it: it was left out there.
_LEFT_OUT = 2
# On a signature: it was made while earlier blocks were left out.
_MADE_WITHOUT = 4

_SIGNATURE_KEY = b'"signature"'
_BEFORE_VALUE = re.compile(rb'\s*:\s*"(?!")')
_THINKING_BLOCK = re.compile(rb'"type"\s*:\s*"(?:thinking|redacted_thinking|reasoning[.\w]*)"|"reasoningContent"')


def _text_of(value: object) -> str:
    return compact_json(_without_cache_control(value))


def _without_cache_control(value: object) -> object:
    """Clients move it on every turn, which is no edit."""
    if isinstance(value, dict):
        return {name: _without_cache_control(field) for name, field in value.items() if name != "cache_control"}
    return [_without_cache_control(item) for item in value] if isinstance(value, list) else value


def _history_digests(history: History, turns: list[Turn]) -> list[int]:
    """For each message up to the last of `turns`, a digest of it and all that precedes it."""
    setup = hash(_text_of([history.body.get(name) for name in ("system", "instructions", "tools", "toolConfig")]))
    messages = history.messages[: turns[-1].index + 1] if turns else []
    return list(accumulate(messages, lambda digest, message: hash((digest, _text_of(message))), initial=setup))[1:]


def _digests_of(turn: Turn) -> list[int]:
    return [hash(signature) for signature in turn.signatures] or [hash(_text_of(turn.message))]


def _signatures_in_text(body: bytes) -> list[object]:
    """`find` is three times as fast as a pattern."""
    signatures, at = [], 0
    while (at := body.find(_SIGNATURE_KEY, at)) >= 0:
        at += len(_SIGNATURE_KEY)
        if before := _BEFORE_VALUE.match(body, at):
            at = body.index(b'"', before.end())
            written = body[before.end() : at]
            # Some languages escape the `+`, `/` or `=` of base64.
            signatures.append(parse_json(b'"%s"' % written) if b"\\" in written else written.decode())
    return signatures


class Memory:
    def __init__(self) -> None:
        self._marks = Marks(_MAX_MARKS)
        # Some marked turn has no `signature` field to search for: its thinking is redacted, or unsigned.
        self._has_unsearchable = False

    def may_know(self, body: bytes | JsonObject) -> bool:
        """Judges by one search, so that a healthy conversation's request is neither parsed nor copied."""
        if not self._marks:
            return False
        if isinstance(body, bytes):
            signatures = _signatures_in_text(body)
            has_others = self._has_unsearchable and len(_THINKING_BLOCK.findall(body)) > len(signatures)
        else:
            # Only the Messages format comes unwritten.
            lists = (message["content"] for message in as_list(body.get("messages")) if message["role"] == "assistant")
            blocks = [block for items in lists if isinstance(items, list) for block in items]
            signatures = [block["signature"] for block in blocks if block.get("signature")]
            has_others = self._has_unsearchable and sum(map(is_thinking, blocks)) > len(signatures)
        return has_others or self._marks.has_any(list(map(hash, signatures)))

    def recall(self, history: History) -> Mend:
        """How the conversation's earlier requests were mended."""
        keyed = [(turn, _digests_of(turn)) for turn in history.turns]

        def marked(flag: int) -> list[Turn]:
            return [turn for turn, digests in keyed if any(self._marks.has(digest, flag) for digest in digests)]

        left_out = marked(_LEFT_OUT)
        # A block that was stale in one fork may be valid in another, so the request must continue the mended one.
        if left_out and not marked(_MADE_WITHOUT):
            places = _history_digests(history, left_out)
            left_out = [t for t in left_out if not t.signatures or self._marks.has(places[t.index], _LEFT_OUT)]
        # An application that lost one signature loses the next, and the API takes no block without one.
        if any(not turn.signatures for turn in left_out):
            known = set(left_out)
            left_out = [turn for turn in history.turns if turn in known or not turn.signatures]
        return Mend([] if marked(_DROPS) else None, left_out)

    def remember_remedy(self, history: History, mend: Mend) -> None:
        """Notes a mend that a refusal has just called for."""
        places = _history_digests(history, mend.left_out)
        for turn in mend.left_out:
            self._marks.add(places[turn.index], _LEFT_OUT)
        self.remember_request(history, mend)

    def remember_request(self, history: History, mend: Mend) -> None:
        """A window moves on, so the newest turn is marked each time."""
        for turn in mend.left_out:
            self._mark(turn, _LEFT_OUT)
        for turn in [] if mend.drop_block is None else [*mend.drop_block, *history.turns[-1:]]:
            self._mark(turn, _DROPS)

    def remember_answer(self, signatures: list[str], mend: Mend) -> None:
        flags = (0 if mend.drop_block is None else _DROPS) | (_MADE_WITHOUT if mend.left_out else 0)
        for signature in signatures:
            self._marks.add(hash(signature), flags)

    def _mark(self, turn: Turn, flag: int) -> None:
        self._has_unsearchable |= not turn.is_searchable
        for digest in _digests_of(turn):
            self._marks.add(digest, flag)
