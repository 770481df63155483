import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from time import monotonic

from ..read.body import read_body
from ..read.headers import READ_HEADERS
from ..read.stream import Body
from ..values import JsonObject

_MAX_RESPONSE_BYTES = 64 * 1024 * 1024
# Some callers stop reading at a stream's last event and never close it.
_LAST_EVENT = re.compile(rb'(?:^|\n)data: ?(?:\{"type": ?"message_stop"\s*\}|\[DONE\])\s*\n$')
_LAST_EVENT_BYTES = 128


class UnreadResponseError(Exception):
    """The call was answered, but the hook saw none of the answer, or could not hold it all."""


def _has_stop_reason(stream: bytes) -> bool:
    """Only for the API's own format. In the others, the usage is still to come."""
    return b'"message_delta"' in stream and bool((read_body(stream).message or {}).get("stop_reason"))


class Attempt:
    """What was sent and what has come back so far. It must not refer to the response, which the caller may abandon."""

    def __init__(self, url: str, request: bytes | JsonObject) -> None:
        self.url = url
        self.request = request
        self.status = 0
        self.headers: dict[str, str] = {}
        self.decompress: Callable[[bytes], bytes] | None = None
        self.was_read = False
        self.first_byte_ms: int | None = None
        self.duration_ms: int | None = None
        self._listeners: list[Callable[[Attempt], object]] = []
        self._began = monotonic()
        self._last_write_ms = 0
        self._chunks: list[bytes] = []
        self._size = 0
        self._examined_size = 0
        self._was_abandoned = False

    def when_ended(self, listener: Callable[["Attempt"], object]) -> None:
        self._listeners.append(listener)
        if self.duration_ms is not None:
            self._tell_listeners()

    def answer(self, status: int, headers: Mapping[str, str]) -> None:
        self.status = status
        self.headers = {name: headers[name] for name in READ_HEADERS if name in headers}
        self._last_write_ms = self._elapsed_ms()

    def write(self, chunk: bytes) -> None:
        if self.duration_ms is not None:
            return
        self.was_read = True
        self._last_write_ms = self._elapsed_ms()
        if self.first_byte_ms is None:
            self.first_byte_ms = self._last_write_ms
        self._size += len(chunk)
        if self._size <= _MAX_RESPONSE_BYTES:
            self._chunks.append(chunk)
        if _LAST_EVENT.search(chunk[-_LAST_EVENT_BYTES:]):
            self.end()

    def end(self) -> None:
        self._end_after(self._elapsed_ms())

    def abandon(self) -> None:
        """Ends an attempt that the caller let go of some time ago."""
        self._was_abandoned |= self.duration_ms is None
        self._end_after(self._last_write_ms)

    def abandon_if_answered(self, idle_seconds: float) -> None:
        """LiteLLM stops reading one event early, at the stop reason, and keeps the stream open."""
        size = self._size
        if size > self._examined_size and self._elapsed_ms() - self._last_write_ms >= idle_seconds * 1000:
            self._examined_size = size
            if _has_stop_reason(self._received()):
                self.abandon()

    def response(self) -> Body:
        if self._size > _MAX_RESPONSE_BYTES or (200 <= self.status < 300 and not self.was_read):
            raise UnreadResponseError
        received = self._received()
        body = read_body(received)
        is_whole = body.cut_off and self._was_abandoned and _has_stop_reason(received)
        return body._replace(cut_off=False) if is_whole else body

    def _received(self) -> bytes:
        raw = b"".join(self._chunks)
        return self.decompress(raw) if self.decompress and raw else raw

    def _end_after(self, duration_ms: int) -> None:
        if self.duration_ms is None:
            self.duration_ms = duration_ms
            self._tell_listeners()

    def _tell_listeners(self) -> None:
        # Two threads may be here at once.
        with suppress(IndexError):
            while True:
                self._listeners.pop(0)(self)

    def _elapsed_ms(self) -> int:
        return round((monotonic() - self._began) * 1000)
