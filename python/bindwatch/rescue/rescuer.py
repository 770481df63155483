import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..event import NotRescued
from ..hook.attempt import Attempt
from ..hook.beta import Change, has_fixed_betas, is_refusal, is_signed, parse_exactly
from ..hook.call import Call
from ..hook.expiring import Expiring
from ..log import Log
from ..read.error import error_kind
from ..values import JsonObject, as_object, compact_json, present
from .edit import Undo, mended_fields
from .history import History, read_history, signatures_of
from .memory import Memory
from .remedy import Circumstances, Mend, Refusal, remedy_for

# Clients retry these without reading them. Under any other status, a gateway may be passing on the API's 400.
_NEVER_REFUSALS = (401, 408, 429, 503, 529)
_NAMED_MESSAGE = re.compile(r"messages\.(\d{1,9})")


class Mended(NamedTuple):
    """A call as it is to be sent."""

    call: Call
    change: Change
    history: History
    mend: Mend
    undo: Undo

    @property
    def event_fields(self) -> JsonObject:
        blocks = sum(turn.block_count for turn in self.mend.left_out)
        return present(rescue="stripped" if self.mend.left_out else "drop_block", rescue_stripped_blocks=blocks or None)


class Decision(NamedTuple):
    """The answer to an attempt that was refused over its thinking."""

    remedy: Mended | NotRescued
    was_mend_refused: bool = False
    """It was `drop_block` itself that the route did not take, so the error is not the caller's."""


def may_be_thinking_error(status: int) -> bool:
    return status >= 400 and status not in _NEVER_REFUSALS


def _thinking_of(call: Call) -> JsonObject:
    # Converse has a second name for the setting.
    return as_object(call.api_fields.get("thinking") or call.api_fields.get("reasoning_config"))


def _own_behavior(call: Call) -> object:
    binding = as_object(_thinking_of(call).get("block_binding"))
    return binding.get("prefix_mismatch_behavior") or binding.get("mismatch_behavior")


def _reason_to_leave(call: Call) -> NotRescued | None:
    if _own_behavior(call) not in (None, "drop_block"):
        return "own_setting"
    return "signed" if is_signed(call) else None


def _model_fields(model: Any) -> object:
    return model.model_dump(mode="json", by_alias=True, exclude_unset=True)


def _history_of(call: Call) -> History:
    """Of a copy, which the caller cannot change while the event waits to be made."""
    if isinstance(call.body, bytes):
        return read_history(parse_exactly(call.body))
    return read_history(json.loads(json.dumps(call.body, default=_model_fields)))


def _mended(call: Call, history: History, mend: Mend) -> Mended:
    fields = mended_fields(history, mend, call.endpoint.dialect == "converse")
    body = history.body | fields
    written = compact_json(body).encode() if isinstance(call.body, bytes) else None
    # A gateway counts the messages of its own translation.
    removed = [turn.index for turn in mend.left_out if turn.is_only_thinking and call.endpoint.dialect != "chat"]
    return Mended(
        Call(call.endpoint, call.url, call.headers, written or body),
        Change(body=written) if written else Change(fields=fields),
        history,
        mend,
        Undo({name: history.body.get(name) for name in fields}, removed),
    )


class Rescuer:
    """No method raises: a request that is too odd to read is left as it is."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._memory = Memory()
        # Hosts and models behind which the beta gets lost, so that `block_binding` would be a 400.
        self._routes_without_beta = Expiring()
        # Models that have given the binding 400. They think by default, so naming a `thinking` type changes nothing.
        self._checking_models: set[str] = set()

    def recall(self, call: Call, gets_beta: Callable[[], bool]) -> Mended | None:
        """Mends a later request of a conversation that was refused before."""
        with suppress(Exception):
            if not self._memory.may_know(call.body) or _reason_to_leave(call):
                return None
            history = _history_of(call)
            mend = self._memory.recall(history)
            if mend.drop_block is not None and not self._may_drop_block(call, gets_beta):
                mend = mend._replace(drop_block=None)
            return _mended(call, history, mend) if mend.drop_block is not None or mend.left_out else None
        return None

    def judge(
        self, call: Call, status: int, error_text: str, tried: Mended | None, gets_beta: Callable[[], bool]
    ) -> Decision | None:
        """`None` unless the attempt was refused over its thinking. `tried` is how it was mended."""
        kind = error_kind(error_text, status) if may_be_thinking_error(status) else "other"
        stale = tried.mend.drop_block if tried else None
        # The binding 400 names `block_binding` too, as its remedy.
        names_mend = kind != "prefix_binding" and ("block_binding" in error_text or is_refusal(error_text))
        was_mend_refused = stale is not None and names_mend
        if kind == "other" and not was_mend_refused:
            return None
        try:
            if kind == "prefix_binding":
                self._checking_models.add(call.model)
            if was_mend_refused or (stale is not None and kind == "prefix_binding"):
                self._routes_without_beta.add((call.endpoint.host, call.model))
            named = _NAMED_MESSAGE.search(error_text)
            refusal = Refusal(kind, int(named[1]) if named else None)
            if was_mend_refused:
                refusal = Refusal("prefix_binding", stale[0].index if stale else None)
            return Decision(_reason_to_leave(call) or self._remedy(call, refusal, tried, gets_beta), was_mend_refused)
        except Exception:
            return Decision("unreadable")

    def keep(self, remedy: Mended) -> None:
        """From now on, the conversation is mended so before it is sent."""
        with suppress(Exception):
            self._memory.remember_remedy(remedy.history, remedy.mend)

    def follow(self, sent: Mended, attempt: Attempt) -> None:
        """Follows the conversation through a mended attempt that was not refused."""

        def remember_answer(ended: Attempt) -> None:
            with suppress(Exception):
                self._memory.remember_answer(signatures_of(ended.response().message or {}), sent.mend)

        with suppress(Exception):
            self._memory.remember_request(sent.history, sent.mend)
        attempt.when_ended(remember_answer)

    def learn(self, host: str, event: JsonObject) -> None:
        """An answer without the API's report shows that the beta did not reach it."""
        is_whole = "content" in event and not event.get("cut_off")
        if is_whole and event.get("reporting_beta") == "sent" and "input_transformations" not in event:
            self._routes_without_beta.add((host, event.get("requested_model", event["model"])))

    def announce(self, remedy: Mended) -> None:
        rescue = remedy.event_fields["rescue"]
        self._log.warn_once(
            "rescue",
            f"the API refused a conversation over its thinking, so it is sent on mended ({rescue}). "
            "The model goes without that thinking until the cause is fixed. Later rescues are not logged",
        )

    def _remedy(
        self, call: Call, refusal: Refusal, tried: Mended | None, gets_beta: Callable[[], bool]
    ) -> Mended | NotRescued:
        history = tried.history if tried else _history_of(call)
        is_continuation = as_object(call.field("thread")).get("type") == "continue" or bool(
            call.field("previous_response_id")
        )
        given = Circumstances(
            _thinking_of(call).get("type"),
            self._may_drop_block(call, gets_beta),
            is_continuation or call.endpoint.dialect == "chat",
        )
        mend = remedy_for(refusal, history, tried.mend if tried else Mend(None, []), given)
        if isinstance(mend, Mend):
            return _mended(call, history, mend)
        return "thread" if mend == "no_thinking" and is_continuation else mend

    def _may_drop_block(self, call: Call, gets_beta: Callable[[], bool]) -> bool:
        if call.endpoint.dialect == "chat" or call.field("reasoning_config") or _own_behavior(call):
            return False
        kind = _thinking_of(call).get("type") or ("adaptive" if call.model in self._checking_models else None)
        if kind not in ("adaptive", "enabled") or has_fixed_betas(call):
            return False
        return (call.endpoint.host, call.model) not in self._routes_without_beta and gets_beta()
