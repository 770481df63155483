from collections.abc import Callable
from dataclasses import dataclass
from threading import TIMEOUT_MAX, Condition, Thread
from time import monotonic

from ..event import LossReason
from ..log import Log
from ..options import Options
from ..values import JsonObject, compact_json
from .backoff import Backoff
from .losses import Losses
from .post import Answer, Poster
from .queue import Queue
from .server import Server

_GATHER_SECONDS = 1.0
_OUTAGE_STATUSES = (0, 408, 429, 502, 503, 504)
# Another 5xx may be the batch's own doing, so it must not hold up the queue for ever.
_SERVER_ERROR_TRIES = 4
# A single failure is not worth a warning.
_FAILURES_BEFORE_WARNING = 3


@dataclass(frozen=True)
class FlushResult:
    """`sent` events, and `dropped` events and outlines, are this process's totals. `queued` events are still tried."""

    sent: int = 0
    dropped: int = 0
    queued: int = 0


class Outbox:
    """Delivers events one batch at a time, in a thread that does not keep the process alive."""

    def __init__(self, server: Server, losses: Losses, log: Log, options: Options) -> None:
        self._origin = server.origin
        self._poster = Poster(server)
        self._losses = losses
        self._log = log
        self._debug = options.debug
        self._queue = Queue(options.max_queue_bytes)
        self._backoff = Backoff()
        self._changed = Condition()
        self._gathered_at: float | None = None
        self._flushes = 0
        self._server_errors = 0
        self._answered_at = monotonic()
        self._sent = 0
        self._is_stopped = False

    def start(self) -> None:
        Thread(target=self._run, name="bindwatch-sender", daemon=True).start()

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._changed.notify_all()

    def add(self, event: JsonObject) -> None:
        with self._changed:
            if loss := self._queue.push(event):
                self.lose(loss, 1, "the queue is full" if loss == "queue_full" else "an event is too large to send")
            self._count_shed_outlines()
            if self._gathered_at is None or self._queue.has_full_batch:
                self._changed.notify_all()

    def count_unmonitored(self) -> None:
        with self._changed:
            self._losses.unmonitored += 1
            self._changed.notify_all()

    def lose(self, reason: LossReason, count: int, why: str) -> None:
        with self._changed:
            self._losses.add(reason, count)
            self._changed.notify_all()
        self._log.warn_once(reason, f"{why}. Such events are dropped; calls are not affected")

    def start_flush(self, timeout: float) -> Callable[[], FlushResult]:
        """Sends at once. The result waits until what is queued now is answered, or nothing is for `timeout`."""
        with self._changed:
            started_at = monotonic()
            until, version = self._queue.pushed, self._losses.version
            self._flushes += 1
            self._changed.notify_all()

        def finish() -> FlushResult:
            with self._changed:
                try:
                    while self._queue.removed < until or self._losses.reported_version < version:
                        if (left := max(started_at, self._answered_at) + timeout - monotonic()) <= 0:
                            break
                        self._changed.wait(min(left, TIMEOUT_MAX))
                finally:
                    self._flushes -= 1
                queued = max(0, min(until - self._queue.removed, len(self._queue)))
                return FlushResult(self._sent, self._losses.total, queued)

        return finish

    def _run(self) -> None:
        while True:
            with self._changed:
                while (wait := self._seconds_to_wait()) is None or wait > 0:
                    if wait is None and self._is_stopped:
                        return
                    self._changed.wait(wait)
                events, version = self._queue.next_batch(), self._losses.version
                sender = f',"sender":{compact_json(self._losses.report())}' if version else ""
            batch = f'{{"events":[{",".join(events)}]{sender}}}'
            if self._debug:
                self._log.print(batch)
            answer = self._poster.post(batch)
            with self._changed:
                if self._should_retry(answer.status):
                    self._back_off(answer)
                elif answer.status == 413 and self._queue.shrink(events):
                    self._count_shed_outlines()
                else:
                    self._settle(answer, len(events), version)

    def _count_shed_outlines(self) -> None:
        if count := self._queue.take_shed_count():
            self._losses.add("outline_shed", count)
            self._log.warn_once("outline_shed", "an outline found no room. Such calls are counted but not diagnosed")

    def _seconds_to_wait(self) -> float | None:
        """`None` when there is nothing to send."""
        if not self._queue and not self._losses.has_news:
            self._gathered_at = None
            return None
        if self._gathered_at is None:
            self._gathered_at = monotonic() + _GATHER_SECONDS
        if self._backoff.failures:
            return self._backoff.next_try(1 if self._flushes else self._queue.fill) - monotonic()
        return 0 if self._flushes or self._queue.has_full_batch else self._gathered_at - monotonic()

    def _should_retry(self, status: int) -> bool:
        if status in _OUTAGE_STATUSES:
            return True
        self._server_errors += status >= 500
        return status >= 500 and self._server_errors < _SERVER_ERROR_TRIES

    def _back_off(self, answer: Answer) -> None:
        self._backoff.fail(answer.retry_after)
        if self._backoff.failures >= _FAILURES_BEFORE_WARNING:
            self._log.warn_once("outage", f"{self._origin} is not taking events ({answer.summary}); retrying")

    def _settle(self, answer: Answer, posted: int, losses_version: int) -> None:
        self._backoff.failures = self._server_errors = 0
        self._gathered_at = None
        count = posted - self._queue.answered(posted, answer.resend)
        if 200 <= answer.status < 300 and answer.rejected is not None:
            self._sent += count - len(answer.rejected)
            if answer.rejected:
                why = f"{self._origin} refused an event ({answer.rejected[0].get('error')})"
                self.lose("refused", len(answer.rejected), why)
            self._losses.reported_version = losses_version
        else:
            reason, why = _why_refused(answer)
            self.lose(reason, count, f"{self._origin} {why}")
            # The totals wait for the next batch of events.
            self._losses.reported_version = self._losses.version
        self._answered_at = monotonic()
        self._changed.notify_all()


def _why_refused(answer: Answer) -> tuple[LossReason, str]:
    if answer.status == 401:
        return "unauthorized", "does not know the key: it is mistyped, or was revoked"
    if answer.status == 403:
        return "unauthorized", f"refused the key ({answer.summary}): it needs the ingest scope"
    if answer.status == 413:
        return "too_large", "found an event too large"
    if answer.status >= 500:
        return "undelivered", f"keeps failing ({answer.summary})"
    return "refused", f"did not answer as a Bindwatch server does ({answer.summary}): check the url"
