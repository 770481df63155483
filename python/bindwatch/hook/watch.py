"""What every way of hooking a client shares: which requests are watched, the beta, and one event an attempt."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime

from ..delivery.server import Server
from ..event import BetaState
from ..log import Log, error_name
from ..options import Options
from ..read.endpoint import is_unreadable_model_call, message_endpoint
from ..text import wire_labels
from ..values import JsonObject
from .attempt import Attempt
from .beta import Change, change_for, has_beta, is_refusal, may_be_refusal, passed_beta_check, reason_to_leave
from .call import Call
from .framework import calling_packages
from .labels import Scopes
from .process import ProcessRecorders
from .recorder import Recorder, Stamp
from .refusals import Refusals
from .trace import trace_id


class Hook:
    def __init__(self, options: Options, server: Server | None, log: Log, adds_beta: bool) -> None:
        self.log = log
        self.scopes = Scopes(options.labels)
        self.recorders = ProcessRecorders(lambda: Recorder(options, server, log), log)
        self.refusals = Refusals()
        self._options = options
        self._adds_beta = adds_beta
        self._is_active = bool(server or options.debug or options.capture_file)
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
        endpoint = message_endpoint(url)
        call = endpoint and Call(endpoint, url, headers, body or b"")
        if call and not call.is_for_claude:
            return None
        if call and body:
            return Watch(self, call, self._stamp(call), *self._plan(call, may_change))
        if call or is_unreadable_model_call(url):
            self.recorders.get().count_unmonitored()
        return None

    def _stamp(self, call: Call) -> Stamp:
        try:
            time = datetime.fromtimestamp(self._options.now(), UTC)
        except Exception as error:
            self.log.warn_once("now", f"the now option failed ({error_name(error)}); calls are not affected")
            time = datetime.now(UTC)
        scope = self.scopes.current
        labels = wire_labels({"trace_id": trace_id(call.headers.get("traceparent", ""))}) | scope.labels
        stamped = time.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return Stamp(stamped, scope._replace(labels=labels), calling_packages())

    def _plan(self, call: Call, may_change: bool) -> tuple[BetaState | None, Change | None]:
        if has_beta(call):
            return "sent", None
        # A gateway decides which betas a chat call gets.
        if call.endpoint.dialect == "chat":
            return None, None
        if not (self._adds_beta and may_change):
            return "off", None
        if reason := reason_to_leave(call):
            return reason, None
        if call in self.refusals:
            return "refused", None
        change = change_for(call)
        return "sent" if change else "off", change


class Watch:
    """One attempt as the caller sees it. Where the beta is refused, it takes a second request."""

    def __init__(self, hook: Hook, call: Call, stamp: Stamp, beta: BetaState | None, change: Change | None) -> None:
        self.hook = hook
        self.change = change
        self.attempt = Attempt(call.url, call.body)
        self._recorder = hook.recorders.get()
        self._call = call
        self._stamp = stamp
        self._beta = beta
        self._was_refused = False

    @property
    def needs_error(self) -> bool:
        """Whether `settle` has to see the response's body."""
        return (self.change is not None or self._was_refused) and may_be_refusal(self.attempt.status)

    def settle(self) -> bool:
        """Reports the attempt, or gives `False` when the request is to be sent again without the beta."""
        error_text = ""
        if self.needs_error:
            with self.hook.harmless():
                error_text = self.attempt.response().error_text
        if self.change and error_text and is_refusal(error_text):
            self.change, self._beta, self._was_refused = None, "refused", True
            self.attempt = Attempt(self._call.url, self._call.body)
            return False
        # Bedrock does not say which beta it refused. Only getting past that check without ours shows that it was ours.
        if self._was_refused and passed_beta_check(self.attempt.status, error_text):
            self.hook.refusals.add(self._call)
        self._recorder.add(self.attempt, self._stamp, self._beta)
        return True

    def fail(self) -> None:
        """Reports an attempt that the client gave up with an exception."""
        self.attempt.end()
        self._recorder.add(self.attempt, self._stamp, self._beta)
