"""Runs a task however the process ends: `atexit` alone misses `os._exit` and a signal."""

import atexit
import faulthandler
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from faulthandler import register, unregister
from functools import cache, wraps
from selectors import EVENT_READ, DefaultSelector
from threading import Lock, Thread, current_thread, get_ident, main_thread
from types import ModuleType
from typing import Any

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


@cache
def _handler_reader() -> Callable[[int], object]:
    """Gives a signal's handler, or nothing for the default. `signal.getsignal` misses those that are set from C."""
    try:
        import ctypes

        return ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int)(("PyOS_getsig", ctypes.pythonapi))
    except (ImportError, AttributeError):
        # A signal that may be the application's is left to it.
        return lambda _: "unknown"


class _Sigterm:
    """Hears SIGTERM while nothing else handles it.

    A handler set by `signal.signal` would be seen, and perhaps called, by the application's own. It could be set only
    from the main thread, and would never run if that thread was just about to block, which hangs `Pool.terminate`.
    `faulthandler` has the one handler that is free of all this: it writes to a socket, which a thread waits on.
    It keeps one registration for each signal, so an application's own comes first.
    """

    def __init__(self, on_signal: Callable[[], None]) -> None:
        self._heard, self._told = socket.socketpair()
        self._told.setblocking(False)
        self._is_registered = False
        self._on_signal = on_signal
        Thread(target=self._wait, name="bindwatch-sigterm", daemon=True).start()

    @property
    def has_come(self) -> bool:
        with DefaultSelector() as selector:
            selector.register(self._heard, EVENT_READ)
            return bool(selector.select(0))

    def listen(self) -> None:
        """The application's handler replaces this one, and may be taken away again."""
        if not _handler_reader()(signal.SIGTERM):
            unregister(signal.SIGTERM)
            register(signal.SIGTERM, self._told.fileno(), all_threads=False)
            self._is_registered = True

    def stop_listening(self) -> None:
        # With a handler of the application's in place, this would remove that one.
        if self._is_registered and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            unregister(signal.SIGTERM)
        self._is_registered = False

    def make_way(self) -> None:
        """Ends the registration even under a later handler, or the application's own would have no effect."""
        handler = signal.getsignal(signal.SIGTERM)
        if self._is_registered and handler != signal.SIG_DFL and current_thread() is main_thread():
            unregister(signal.SIGTERM)
            signal.signal(signal.SIGTERM, handler)
        self.stop_listening()

    def _wait(self) -> None:
        process = os.getpid()
        with suppress(OSError):
            # Under gevent, this also runs on in a forked child.
            if self._heard.recv(1, socket.MSG_PEEK) and os.getpid() == process:
                self._on_signal()


class Exit:
    """Make one for the interpreter. A forked child inherits it, and calls `watch` for itself."""

    def __init__(self, task: Callable[[], None]) -> None:
        self._task = task
        self._lock = Lock()
        self._is_installed = False
        self._sigterm: _Sigterm | None = None
        self._kill = os.kill

    def watch(self) -> None:
        """Cheap enough for every call."""
        if not self._lock.acquire(blocking=False):
            return
        try:
            if not self._is_installed:
                self._is_installed = True
                self._install()
            # Process 1 ignores a signal that it does not handle, and Windows sends none.
            if os.name == "posix" and os.getpid() != 1:
                self._sigterm = self._sigterm or _Sigterm(self._end_by_sigterm)
                self._sigterm.listen()
        finally:
            self._lock.release()

    def _install(self) -> None:
        atexit.register(self._before_exit)
        # Workers of `multiprocessing` and of task queues leave this way.
        _precede(os, "_exit", lambda *_, **__: self._before_exit())
        if os.name != "posix":
            return
        # A handler may end by restoring the default and sending the signal again, as uvicorn's does.
        _precede(signal, "raise_signal", self._before_signal)
        _precede(os, "kill", lambda pid, number: self._before_signal(number) if pid == os.getpid() else None)
        _precede(faulthandler, "register", self._before_register)
        masks: dict[int, set[Any]] = {}
        # Until a child has let go of its parent's socket, a SIGTERM for it would end the parent.
        os.register_at_fork(
            before=lambda: masks.update({get_ident(): signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])}),
            after_in_parent=lambda: signal.pthread_sigmask(signal.SIG_SETMASK, masks.pop(get_ident())),
            after_in_child=lambda: self._after_fork(masks.pop(get_ident())),
        )

    def _after_fork(self, mask: set[Any]) -> None:
        if self._sigterm:
            self._sigterm.stop_listening()
        self._lock, self._sigterm = Lock(), None
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _before_exit(self) -> None:
        self._task()
        if self._sigterm and self._sigterm.has_come:
            self._send_sigterm()

    def _before_signal(self, number: int) -> None:
        if number in _STOP_SIGNALS and signal.getsignal(number) == signal.SIG_DFL:
            self._task()
            if self._sigterm:
                self._sigterm.stop_listening()

    def _before_register(self, signum: int, *_: object, **__: object) -> None:
        if signum == signal.SIGTERM and self._sigterm:
            self._sigterm.make_way()

    def _end_by_sigterm(self) -> None:
        try:
            self._task()
        finally:
            self._send_sigterm()

    def _send_sigterm(self) -> None:
        unregister(signal.SIGTERM)
        self._kill(os.getpid(), signal.SIGTERM)


def _precede(module: ModuleType, name: str, before: Callable[..., object]) -> None:
    original = getattr(module, name)

    @wraps(original)
    def preceded(*args: Any, **options: Any) -> Any:
        with suppress(Exception):
            before(*args, **options)
        return original(*args, **options)

    # So that it can still be pickled.
    preceded.__module__ = module.__name__
    setattr(module, name, preceded)
