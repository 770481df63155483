"""Ties recording to the life of a process: `fork`, and its end."""

import os
import weakref
from collections.abc import Callable

from ..delivery.exit import Exit
from ..delivery.outbox import FlushResult
from ..log import Log
from .recorder import Recorder

# How long a server that takes nothing may hold up the end.
_EXIT_TIMEOUT_SECONDS = 1.5

# By process id, because a forked child inherits this.
_started: dict[int, list[tuple[Recorder, Log]]] = {}


def _flush_before_exit() -> None:
    # All are started before one is awaited, so that several monitors hold the exit no longer than one.
    flushes = []
    for recorder, log in _started.get(os.getpid(), []):
        # A stream that is still open now will never be read.
        recorder.abandon_open()
        flushes.append((recorder.start_flush(_EXIT_TIMEOUT_SECONDS), log))
    for finish, log in flushes:
        if queued := finish().queued:
            log.warn_once("exit", f"the server took nothing before exit; events lost: {queued}")
            # An ending can have several steps, and only one of them may wait in vain.
            _started.pop(os.getpid(), None)


_exit = Exit(_flush_before_exit)


class ProcessRecorders:
    """One recorder a process. A forked child lacks its parent's threads, and must not resend its events."""

    def __init__(self, create: Callable[[], Recorder], log: Log) -> None:
        self._create = create
        self._log = log
        self._by_process: dict[int, Recorder] = {}

    def get(self) -> Recorder:
        _exit.watch()
        process = os.getpid()
        if found := self._by_process.get(process):
            return found
        created = self._create()
        # Of two threads that make their first call at once, one wins.
        if self._by_process.setdefault(process, created) is created:
            created.start()
            weakref.finalize(self, created.stop).atexit = False  # type: ignore[misc]
            _started.setdefault(process, []).append((created, self._log))
        return self._by_process[process]

    def flush(self, timeout: float) -> FlushResult:
        recorder = self._by_process.get(os.getpid())
        return recorder.start_flush(timeout)() if recorder else FlushResult()
