"""Which earlier outline a call's outline builds on. docs/outline.md gives the rules."""

import json
from collections import OrderedDict
from dataclasses import dataclass
from secrets import token_urlsafe
from time import monotonic

from ..values import JsonObject, compact_json
from .delta import diff_outline, history_of, patch_outline

# Some 1,300 conversations at turn 200.
_MAX_CHARS = 24 * 1024 * 1024
_OVERHEAD_CHARS = 1024
_IDLE_SECONDS = 15 * 60
# A request rarely adds more messages than this to the one before it.
_NEWEST_MESSAGES = 8
_LONGEST_CHAIN = 64
_TAG_BYTES = 8


@dataclass(slots=True, eq=False)
class Link:
    """The means to write an outline whole, in case the server lacks its base.

    In an outage, a conversation's queued outlines form a chain, of which only the two ends are held whole.
    """

    whole: str
    base: "Link | None"
    delta: str = ""
    depth: int = 0
    is_queued: bool = True

    def whole_json(self) -> str:
        """For an outline that is a base or has been answered for."""
        link, deltas = self, []
        while not link.whole and link.base:
            deltas.append(link.delta)
            link = link.base
        if not deltas:
            return link.whole
        outline = json.loads(link.whole)
        for delta in reversed(deltas):
            outline = patch_outline(json.loads(delta), outline)
        return compact_json(outline)

    def retire(self) -> None:
        """No new outline will build on this one. While it is queued, the queue has its text."""
        if self.is_queued:
            self.whole = ""

    def answered(self, sent: str) -> None:
        """Takes the text that was queued. Call it in the queue's order."""
        if not self.is_queued:
            return
        self.is_queued = False
        if not self.base:
            self.whole = sent
        elif not self.whole:
            self.delta, self.depth = sent, self.base.depth + 1
            if self.depth >= _LONGEST_CHAIN:
                self.whole = self.whole_json()
        if self.whole:
            self.cut()

    def cut(self) -> None:
        """The outline will never be sent. All that were queued after it must be given up too."""
        self.base, self.delta, self.depth, self.is_queued = None, "", 0, False


@dataclass(slots=True, eq=False)
class _Base:
    name: JsonObject
    link: Link
    keys: list[str]
    chars: int


def _opening(history: list[str]) -> str:
    return "\n".join(history[:2])


class Bases:
    """The newest outline of each recent conversation."""

    def __init__(self) -> None:
        self._added_at: OrderedDict[_Base, float] = OrderedDict()
        # By a history's last two lines, and by its opening.
        self._by_key: dict[str, _Base] = {}
        self._chars = 0

    def shorten(self, event: JsonObject) -> tuple[JsonObject | None, Link | None]:
        """What to send in place of the event's outline. The events must then be sent in this order."""
        outline = event.get("outline")
        # The API holds a thread's history.
        if not outline or "previous_message_id" in outline:
            return outline, None
        whole = {"tag": token_urlsafe(_TAG_BYTES)} | outline
        sent, base, replaces_base = self._choose(whole)
        link = Link(compact_json(whole), base.link if base else None)
        if base and replaces_base:
            self._forget(base)
        history = history_of(whole)
        name = {"id": event["id"], "time": event["time"], "tag": whole["tag"]}
        self._add(_Base(name, link, [_opening(history), *history[-2:]], len(link.whole) + _OVERHEAD_CHARS))
        return sent, link

    def _choose(self, outline: JsonObject) -> tuple[JsonObject, _Base | None, bool]:
        """Also says whether the call carries on the base's conversation, and is not a fork of it."""
        messages = outline["messages"]
        continued = [self._by_key.get(line) for line in reversed(messages[-_NEWEST_MESSAGES:])]
        best: tuple[JsonObject, _Base | None, bool] = outline, None, False
        most_copied = 0
        for base in filter(None, dict.fromkeys([*continued, self._by_key.get(_opening(messages))])):
            known = json.loads(base.link.whole_json())
            delta = diff_outline(outline, known, base.name)
            copied = sum(part[1] for part in delta["messages"] if isinstance(part, list))
            if copied > most_copied:
                most_copied, best = copied, (delta, base, base in continued and copied * 2 > len(known["messages"]))
        return best

    def _add(self, base: _Base) -> None:
        now = self._added_at[base] = monotonic()
        self._chars += base.chars
        self._by_key |= dict.fromkeys(base.keys, base)
        while self._added_at:
            oldest, added_at = next(iter(self._added_at.items()))
            if self._chars <= _MAX_CHARS and added_at > now - _IDLE_SECONDS:
                break
            self._forget(oldest)

    def _forget(self, base: _Base) -> None:
        del self._added_at[base]
        self._chars -= base.chars
        for key in base.keys:
            if self._by_key.get(key) is base:
                del self._by_key[key]
        base.link.retire()
