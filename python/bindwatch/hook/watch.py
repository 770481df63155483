"""What every way of hooking a client shares: which requests are watched, the beta, rescue, and one event an attempt."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Literal

from ..delivery.server import Server
from ..event import BetaState, NotRescued
from ..log import Log, error_name
from ..options import Options
from ..read.endpoint import count_endpoint, is_unreadable_model_call, message_endpoint
from ..read.error import error_kind
from ..rescue.rescuer import Mended, Rescuer, may_be_thinking_error
from ..text import wire_labels
from ..values import JsonObject, present
from .attempt import Attempt
from .bedrock_count import counted_call
from .beta import Change, change_for, has_beta, is_refusal, may_be_refusal, passed_beta_check, reason_to_leave
from .call import Call
from .expiring import Expiring
from .framework import calling_packages
from .labels import Scopes
from .process import ProcessRecorders
from .recorder import Notes, Recorder, Stamp
from .trace import trace_id

# `again`: send the request once more, as `Watch.change` now says. `previous`: the caller gets the last answer but one.
Outcome = Literal["done", "again", "previous"]

# Without the bytes that were sent, as after a cancellation, an event is made from these fields.
_SETTINGS = ("model", "thinking", "stream")


def _key_of(call: Call) -> tuple[str, str, str]:
    return call.endpoint.host, call.endpoint.path, call.model


class Hook:
    def __init__(self, options: Options, server: Server | None, log: Log, adds_beta: bool, rescues: bool) -> None:
        self.log = log
        self.scopes = Scopes(options.labels)
        self.recorders = ProcessRecorders(lambda: Recorder(options, server, log), log)
        self.refusing_beta = Expiring()
        self.rescuer = Rescuer(log) if rescues else None
        self._options = options
        self._adds_beta = adds_beta
        self._is_active = bool(server or options.debug or options.capture_file or rescues)
        self._is_sending = ContextVar("bindwatch_sending", default=False)

    @contextmanager
    def harmless(self) -> Iterator[None]:
        """Whatever fails inside is the hook's own fault, and must not reach the caller."""
        try:
            yield
        except Exception as error:
            self.log.warn_once("hook", f"a call could not be watched ({error_name(error)}); it is not affected")

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Marks a request, so that a client that is hooked in two ways is counted once."""
        token = self._is_sending.set(True)
        try:
            yield
        finally:
            with suppress(ValueError):
                self._is_sending.reset(token)

    def may_watch(self, method: str) -> bool:
        return self._is_active and method.upper() == "POST" and not self._is_sending.get()

    def watch(
        self, url: str, headers: Mapping[str, str], body: bytes | JsonObject | None, may_change: bool = True
    ) -> "Watch | None":
        """`None` means that the request is to pass untouched. `body` is `None` where reading it would use it up."""
        endpoint = message_endpoint(url) or count_endpoint(url)
        call = endpoint and Call(endpoint, url, headers, body or b"")
        if not call and isinstance(body, bytes):
            call = counted_call(url, headers, body)
        if call and not call.is_for_claude:
            return None
        if call and body:
            return Watch(self, call, may_change)
        if (call and not call.endpoint.counts_tokens) or is_unreadable_model_call(url):
            self.recorders.get().count_unmonitored()
        return None

    def stamp(self, call: Call, after: Stamp | None = None) -> Stamp:
        """A retry is stamped `after` its refusal, so that they keep their order."""
        try:
            time = datetime.fromtimestamp(self._options.now(), UTC)
        except Exception as error:
            self.log.warn_once("now", f"the now option failed ({error_name(error)}); calls are not affected")
            time = datetime.now(UTC)
        if after:
            time = max(time, datetime.fromisoformat(after.time) + timedelta(milliseconds=1))
        scope = self.scopes.current
        labels = wire_labels({"trace_id": trace_id(call.headers.get("traceparent", ""))}) | scope.labels
        stamped = time.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return Stamp(stamped, scope._replace(labels=labels), calling_packages())

    def plan(self, call: Call, may_change: bool) -> tuple[BetaState | None, Change | None]:
        if has_beta(call):
            return "sent", None
        # A gateway decides which betas a chat call gets.
        if call.endpoint.dialect == "chat":
            return None, None
        if not (self._adds_beta and may_change):
            return "off", None
        if reason := reason_to_leave(call):
            return reason, None
        if self.refusing_beta and _key_of(call) in self.refusing_beta:
            return "refused", None
        change = change_for(call)
        return "sent" if change else "off", change


class Watch:
    """One attempt as the caller sees it. Where the beta or its thinking is refused, it takes more requests."""

    attempt: Attempt
    _beta: BetaState | None
    _beta_change: Change | None
    _was_beta_refused: bool

    def __init__(self, hook: Hook, call: Call, may_change: bool) -> None:
        self.hook = hook
        self._recorder = hook.recorders.get()
        self._call = call
        self._may_change = may_change
        self._stamp = hook.stamp(call)
        self._is_retry = False
        self._prepare(hook.rescuer.recall(call, self._gets_beta) if hook.rescuer else None)

    @property
    def change(self) -> Change | None:
        change = self._mended.change.then(self._beta_change) if self._mended else self._beta_change
        return change._replace(body=self._call.to_wire(change.body)) if change and change.body else change

    @property
    def needs_error(self) -> bool:
        """Whether `settle` has to see the response's body."""
        if (self.hook.rescuer or self._call.endpoint.counts_tokens) and may_be_thinking_error(self.attempt.status):
            return True
        return (self._beta_change is not None or self._was_beta_refused) and may_be_refusal(self.attempt.status)

    def settle(self) -> Outcome:
        """Reports the attempt, unless only the beta was refused."""
        status, error_text = self.attempt.status, ""
        if self.needs_error:
            with self.hook.harmless():
                error_text = self.attempt.response().error_text
        if self._beta_change and not self._needs_beta and may_be_refusal(status) and is_refusal(error_text):
            self._beta, self._beta_change, self._was_beta_refused = "refused", None, True
            self.attempt = self._new_attempt()
            return "again"
        # Bedrock does not say which beta it refused. Only getting past that check without ours shows that it was ours.
        if self._was_beta_refused and passed_beta_check(status, error_text):
            self.hook.refusing_beta.add(_key_of(self._call))

        rescuer = self.hook.rescuer
        decision = rescuer.judge(self._call, status, error_text, self._mended, self._gets_beta) if rescuer else None
        if not (rescuer and decision):
            self._finish(is_event=not self._call.endpoint.counts_tokens or error_kind(error_text, status) != "other")
            return "done"
        remedy = decision.remedy
        if self._is_retry:
            # The next request is mended for both faults.
            if isinstance(remedy, Mended):
                rescuer.keep(remedy)
            self._report("retried")
            return "previous" if decision.was_mend_refused else "done"
        if not isinstance(remedy, Mended):
            self._report(remedy)
            return "done"
        self._report()
        rescuer.announce(remedy)
        self._stamp, self._is_retry = self.hook.stamp(self._call, after=self._stamp), True
        self._prepare(remedy)
        return "again"

    def fail(self) -> None:
        """Reports an attempt that the client gave up with an exception."""
        self.attempt.end()
        self._finish(is_event=not self._call.endpoint.counts_tokens)

    def _prepare(self, mended: Mended | None) -> None:
        self._mended = mended
        self._needs_beta = mended is not None and mended.mend.drop_block is not None
        self._was_beta_refused = False
        call = mended.call if mended else self._call
        # A count gets no report, so it has no other use for the beta.
        wants_beta = self._needs_beta or not call.endpoint.counts_tokens
        self._beta, self._beta_change = self.hook.plan(call, self._may_change) if wants_beta else (None, None)
        self.attempt = self._new_attempt()

    def _new_attempt(self) -> Attempt:
        body = self._call.body
        if not isinstance(body, bytes):
            body = {name: copy(body[name]) for name in _SETTINGS if name in body}
        return Attempt(self._call.url, body)

    def _gets_beta(self) -> bool:
        return self.hook.plan(self._call, self._may_change)[0] == "sent"

    def _finish(self, is_event: bool) -> None:
        """Ends with an attempt that was not refused over its thinking."""
        if (rescuer := self.hook.rescuer) and self._mended:
            if self._is_retry:
                rescuer.keep(self._mended)
            rescuer.follow(self._mended, self.attempt)
        if is_event:
            self._report()

    def _report(self, not_rescued: NotRescued | None = None) -> None:
        endpoint, mended, rescuer = self._call.endpoint, self._mended, self.hook.rescuer
        notes = Notes(
            present(reporting_beta=self._beta, not_rescued=not_rescued, count_tokens=endpoint.counts_tokens or None)
            | (mended.event_fields if mended else {}),
            mended.undo if mended else None,
            partial(rescuer.learn, endpoint.host) if rescuer else None,
        )
        self._recorder.add(self.attempt, self._stamp, notes)
