import zlib
from collections import deque
from collections.abc import Container, Iterable
from dataclasses import dataclass

from ..event import MAX_BATCH_BYTES, MAX_BATCH_EVENTS, LossReason
from ..outline.bases import Bases, Link
from ..values import JsonObject
from .entry import Entry, entries_to_resend, entry_of

# Also how much is compressed at a time.
_BATCH_BYTES = 256 * 1024
# Leaves room for the rest of the batch's JSON.
_MAX_EVENT_BYTES = MAX_BATCH_BYTES - 4096


def _pack(lines: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode(), 4)


def _unpack(packed: bytes) -> list[str]:
    return zlib.decompress(packed).decode().split("\n")


@dataclass(slots=True)
class _Pack:
    """A batch that waits behind another."""

    fields: bytes
    outlines: bytes
    outline_count: int
    links: list[Link | None]

    def entries(self) -> list[Entry]:
        if not self.outlines:
            return [Entry(fields, "", None) for fields in _unpack(self.fields)]
        return list(map(Entry, _unpack(self.fields), _unpack(self.outlines), self.links))


class Queue:
    """Events, oldest first, within a limit of bytes. They stay queued until they are answered for.

    To make room it sheds outlines, so that a call's count is the last thing lost. The newest go first, because each
    outline builds on an earlier one.
    """

    def __init__(self, max_bytes: int) -> None:
        self.pushed = 0
        """How many events have ever been taken."""
        self._max_bytes = max_bytes
        self._batch_bytes = _BATCH_BYTES
        self._bases = Bases()
        # The batch that is being sent, then the compressed ones, then the one that is being filled.
        self._front: list[Entry] = []
        self._packs: deque[_Pack] = deque()
        self._back: list[Entry] = []
        self._outlined_back: list[Entry] = []
        self._front_bytes = self._packed_bytes = self._back_bytes = 0
        self._length = self._before_front = self._shed_count = 0

    def __len__(self) -> int:
        return self._length

    @property
    def fill(self) -> float:
        return (self._front_bytes + self._packed_bytes + self._back_bytes) / max(self._max_bytes, 1)

    @property
    def removed(self) -> int:
        """So many of the first events that were pushed have all left."""
        return self._before_front if self._front else self.pushed - self._length

    @property
    def has_full_batch(self) -> bool:
        return bool(self._front or self._packs) or self.fill >= 1 / 4

    def push(self, event: JsonObject) -> LossReason | None:
        entry = entry_of(event, self._bases)
        had_outline = bool(entry.outline)
        self._back.append(entry)
        self._back_bytes += entry.size
        largest = min(self._max_bytes, _MAX_EVENT_BYTES)
        if had_outline:
            self._outlined_back.append(entry)
            if entry.size > largest:
                self._shed_newest()
        is_too_large = entry.size > largest
        while not is_too_large and self.fill > 1 and self._shed_newest():
            pass
        if is_too_large or self.fill > 1:
            self._back_bytes -= self._back.pop().size
            # The whole event is the loss.
            self._shed_count -= had_outline
            return "too_large" if is_too_large else "queue_full"
        self._length += 1
        self.pushed += 1
        if self._back_bytes >= _BATCH_BYTES:
            self._pack_back()
        return None

    def take_shed_count(self) -> int:
        """How many outlines were given up since this was last asked."""
        count, self._shed_count = self._shed_count, 0
        return count

    def next_batch(self) -> list[str]:
        if not self._front:
            self._fill_front()
        batch: list[str] = []
        size = 0
        for entry in self._front[:MAX_BATCH_EVENTS]:
            if batch and (size >= self._batch_bytes or size + entry.size > _MAX_EVENT_BYTES):
                break
            size += entry.size
            batch.append(entry.json)
        return batch

    def answered(self, count: int, resend: Container[object] = ()) -> int:
        """Takes the answer to the first `count` events. Gives how many of them stay, to be sent again."""
        again = entries_to_resend(self._front[:count], resend)
        self._front[:count] = again
        self._length -= count - len(again)
        if not again:
            self._before_front += count
        if not self._front:
            self._front_bytes = 0
        return len(again)

    def shrink(self, batch: list[str]) -> bool:
        """Makes the next batch smaller than this one, which was too large. `False` when it cannot be."""
        if len(batch) > 1:
            self._batch_bytes = min(self._batch_bytes, sum(map(len, batch[:-1]))) // 2
            return True
        if not batch or not (entry := self._front[0]).outline:
            return False
        if entry.link:
            entry.link.answered(entry.outline)
        entry.outline = ""
        self._shed_count += 1
        return True

    def _fill_front(self) -> None:
        self._before_front = self.pushed - self._length
        if self._packs:
            first = self._packs.popleft()
            self._front, self._front_bytes = first.entries(), len(first.fields) + len(first.outlines)
            self._packed_bytes -= self._front_bytes
        else:
            self._front, self._front_bytes = self._back, self._back_bytes
            self._empty_back()

    def _pack_back(self) -> None:
        fields = _pack(entry.fields for entry in self._back)
        outlines = _pack(entry.outline for entry in self._back) if self._outlined_back else b""
        self._packs.append(_Pack(fields, outlines, len(self._outlined_back), [entry.link for entry in self._back]))
        self._packed_bytes += len(fields) + len(outlines)
        self._empty_back()

    def _empty_back(self) -> None:
        self._back, self._outlined_back, self._back_bytes = [], [], 0

    def _shed_newest(self) -> bool:
        if self._outlined_back:
            entry = self._outlined_back.pop()
            self._back_bytes -= len(entry.outline)
            self._shed_count += 1
            links, entry.outline = [entry.link], ""
        elif pack := next((pack for pack in reversed(self._packs) if pack.outlines), None):
            self._packed_bytes -= len(pack.outlines)
            self._shed_count += pack.outline_count
            links, pack.outlines, pack.links = pack.links, b"", []
        else:
            return False
        for link in filter(None, links):
            link.cut()
        return True
