"""Turns each attempt into an event, in a thread of its own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import NamedTuple

from ..delivery.losses import Losses
from ..delivery.outbox import FlushResult, Outbox
from ..delivery.server import Server
from ..event import LossReason
from ..log import Log, error_name
from ..options import Options
from ..read.exchange import Exchange, read_exchange
from ..read.relayed import is_reported_behind, relayed_fields
from ..read.stream import Body
from ..rescue.edit import Undo
from ..values import JsonObject, as_object, compact_json, parse_json, present
from .attempt import Attempt
from .capture import append_capture
from .framework import framework_of
from .labels import Scope

# An attempt holds its request until it is read, so only this many may wait.
_MAX_WAITING = 1_000
# How long a flush waits for the reading, which only a stuck capture file or logger holds up.
_READING_TIMEOUT_SECONDS = 10
# A stream that has its stop reason and is not read for this long has ended.
_IDLE_SECONDS = 1


class Stamp(NamedTuple):
    """What is known of a call only in the caller's context."""

    time: str
    scope: Scope
    packages: list[str]


class Notes(NamedTuple):
    """What only the hook knows of an attempt."""

    fields: JsonObject
    undo: Undo | None
    """For a request that was not sent as the application made it."""
    on_event: Callable[[JsonObject], object] | None


class Recorder:
    """Serves one process. Callers only put tasks on a `SimpleQueue`, which is safe even in a finalizer or a signal."""

    def __init__(self, options: Options, server: Server | None, log: Log) -> None:
        self._options = options
        self._log = log
        self._losses = Losses(options.labels)
        self._outbox = Outbox(server, self._losses, log, options) if server else None
        self._tasks: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._reader = Thread(target=self._run, name="bindwatch-reader", daemon=True)
        self._is_stopped = False
        self._swept_at = monotonic()
        self._open: dict[Attempt, tuple[Stamp, Notes]] = {}

    def start(self) -> None:
        self._reader.start()
        if self._outbox:
            self._outbox.start()

    def stop(self) -> None:
        """The threads end once their work is done."""
        self._is_stopped = True
        self._tasks.put(None)

    def add(self, attempt: Attempt, stamp: Stamp, notes: Notes) -> None:
        """Records the attempt when it has ended."""
        self._open[attempt] = stamp, notes
        attempt.when_ended(self._take)

    def count_unmonitored(self) -> None:
        if self._outbox:
            self._tasks.put(self._outbox.count_unmonitored)

    def abandon_open(self) -> None:
        for attempt in self._open.copy():
            attempt.abandon()

    def start_flush(self, timeout: float) -> Callable[[], FlushResult]:
        """Reads the calls that have ended. The result waits for their delivery."""
        self._abandon_answered(0)
        read = Event()
        self._tasks.put(read.set)
        # A stopped reader never comes to a later task.
        wait = self._reader.join if self._is_stopped else read.wait
        wait(_READING_TIMEOUT_SECONDS)
        return self._outbox.start_flush(timeout) if self._outbox else lambda: FlushResult(dropped=self._losses.total)

    def _take(self, attempt: Attempt) -> None:
        if not (started := self._open.pop(attempt, None)):
            return
        if self._tasks.qsize() < _MAX_WAITING:
            self._tasks.put(partial(self._record, attempt, *started))
        else:
            self._tasks.put(partial(self._lose, "queue_full", "calls end faster than they can be read"))

    def _run(self) -> None:
        while task := self._next_task():
            task()
            # Waiting for the next task must not keep this one's request in memory.
            del task
        if self._outbox:
            self._outbox.stop()

    def _next_task(self) -> Callable[[], object] | None:
        while True:
            if monotonic() - self._swept_at >= _IDLE_SECONDS:
                self._swept_at = monotonic()
                self._abandon_answered(_IDLE_SECONDS)
            with suppress(Empty):
                return self._tasks.get(timeout=_IDLE_SECONDS)

    def _abandon_answered(self, idle_seconds: float) -> None:
        for attempt in self._open.copy():
            # One that cannot be read is counted as lost when it ends.
            with suppress(Exception):
                attempt.abandon_if_answered(idle_seconds)

    def _record(self, attempt: Attempt, stamp: Stamp, notes: Notes) -> None:
        if is_reported_behind(attempt.headers):
            self._log.warn_once("behind", "a hook behind the gateway reports these calls, so this one leaves them out")
            return
        try:
            request = as_object(parse_json(attempt.request) if isinstance(attempt.request, bytes) else attempt.request)
            exchange = Exchange(attempt.url, request, attempt.status, Body(), attempt.headers)
            if exchange.maker != "other":
                exchange = exchange._replace(response=attempt.response())
            if undo := notes.undo:
                exchange = exchange._replace(request=undo.request(request), response=undo.response(exchange.response))
            if (maker := exchange.maker) == "claude":
                timing = present(first_byte_ms=attempt.first_byte_ms, duration_ms=attempt.duration_ms)
                event = self._event_of(exchange, stamp, notes.fields) | timing
                if notes.on_event:
                    notes.on_event(event)
                self._send(event)
            elif maker == "unknown" and self._outbox:
                self._outbox.count_unmonitored()
        except Exception as error:
            self._lose("unreadable", f"a call could not be read ({error_name(error)})")

    def _event_of(self, exchange: Exchange, stamp: Stamp, fields: JsonObject) -> JsonObject:
        event = read_exchange(exchange, self._options.privacy)
        trigger = stamp.scope.trigger.trigger_for(event) if stamp.scope.trigger else None
        stated = present(time=stamp.time, **stamp.scope.labels, trigger=trigger, **fields)
        stated |= present(framework=framework_of(stamp.packages))
        self._capture(stated, exchange)
        return event | relayed_fields(event, exchange.response_headers, exchange.response.error_text) | stated

    def _send(self, event: JsonObject) -> None:
        if self._outbox:
            self._outbox.add(event)
        elif self._options.debug:
            self._log.print(compact_json({"events": [event]}))

    def _capture(self, stated: JsonObject, exchange: Exchange) -> None:
        if not self._options.capture_file:
            return
        try:
            append_capture(self._options.capture_file, stated, exchange)
        except Exception as error:
            text = f"the capture_file option failed ({error_name(error)}); calls are not affected"
            self._log.warn_once("capture_file", text)

    def _lose(self, reason: LossReason, why: str) -> None:
        if self._outbox:
            self._outbox.lose(reason, 1, why)
        else:
            self._losses.add(reason, 1)
            self._log.warn_once(reason, why)
