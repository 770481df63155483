from collections.abc import Container
from dataclasses import dataclass

from ..outline.bases import Bases, Link
from ..values import JsonObject, compact_json


@dataclass(slots=True)
class Entry:
    """An event on its way to the server, as JSON text. That is ASCII, so a length is a size in bytes."""

    fields: str
    outline: str
    """Empty for none."""
    link: Link | None
    was_resent: bool = False

    @property
    def json(self) -> str:
        return f'{self.fields[:-1]},"outline":{self.outline}}}' if self.outline else self.fields

    @property
    def size(self) -> int:
        return len(self.fields) + len(self.outline)


def entry_of(event: JsonObject, bases: Bases) -> Entry:
    sent, link = bases.shorten(event)
    fields = {name: value for name, value in event.items() if name != "outline"}
    return Entry(compact_json(fields), compact_json(sent) if sent else "", link)


def entries_to_resend(batch: list[Entry], resend: Container[object]) -> list[Entry]:
    """Takes the server's answer to a batch. Gives the entries whose base it lacked, ready to be sent again."""
    again: dict[Link, Entry] = {}
    for index, entry in enumerate(batch):
        if not (link := entry.link):
            continue
        follows_its_base = link.base in again and not entry.was_resent
        link.answered(entry.outline)
        if index not in resend or not entry.outline:
            continue
        if not follows_its_base:
            whole = link.whole_json()
            # A server that asks again for a whole outline must not hold up the queue.
            entry.outline = "" if whole == entry.outline else whole
        entry.was_resent = True
        again[link] = entry
    return list(again.values())
