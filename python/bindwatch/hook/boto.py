"""The hook as event handlers of a boto3 client. They run inside its retry loop, and before signing."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from .attempt import Attempt
from .watch import Hook

_OPERATIONS = ("Converse", "ConverseStream", "CountTokens", "InvokeModel", "InvokeModelWithResponseStream")


class _RawTap:
    """Stands in for the `urllib3` response behind a streaming body or an event stream."""

    def __init__(self, raw: Any, attempt: Attempt) -> None:
        self._raw = raw
        self._attempt = attempt

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_raw"), name)

    def __del__(self) -> None:
        self._attempt.abandon()

    def __iter__(self) -> Iterator[bytes]:
        return self._relay(self._raw)

    def stream(self, *args: Any, **options: Any) -> Iterator[bytes]:
        return self._relay(self._raw.stream(*args, **options))

    def readlines(self) -> list[bytes]:
        return list(self._relay(self._raw.readlines()))

    def read(self, amt: int | None = None, **options: Any) -> bytes:
        self._attempt.was_read = True
        try:
            chunk: bytes = self._raw.read(amt, **options)
        except BaseException:
            self._attempt.end()
            raise
        self._attempt.write(chunk)
        if amt is None or (amt and not chunk):
            self._attempt.end()
        return chunk

    def readinto(self, buffer: bytearray) -> int:
        chunk = self.read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def close(self) -> None:
        self._attempt.end()
        self._raw.close()

    def _relay(self, chunks: Any) -> Iterator[bytes]:
        self._attempt.was_read = True
        try:
            for chunk in chunks:
                self._attempt.write(chunk)
                # botocore raises at such an event, and reads no further.
                if b"\x0f:exception-type\x07" in chunk:
                    self._attempt.end()
                yield chunk
        except GeneratorExit:
            self._attempt.abandon()
            raise
        finally:
            self._attempt.end()


def _tap(response: Any, parsed: dict[str, Any], attempt: Attempt) -> None:
    attempt.answer(response.status_code, response.headers)
    body = parsed.get("stream", parsed.get("body"))
    if body is None:
        attempt.write(response.content)
        attempt.end()
    else:
        body._raw_stream = _RawTap(body._raw_stream, attempt)


def _before_signing(hook: Hook, request: Any, **_: object) -> None:
    """Each attempt's request is made anew from the caller's, so a change here reaches no other attempt."""
    with hook.harmless():
        # A watch is left over when its request is to be sent again.
        watch, refusal = request.context.get(_key(hook), (None, None))
        if not watch and hook.may_watch(request.method):
            body = request.data.encode() if isinstance(request.data, str) else request.data
            readable = bytes(body) if isinstance(body, bytes | bytearray) else None
            watch = hook.watch(request.url, dict(request.headers), readable)
        if watch:
            request.context[_key(hook)] = watch, refusal
            if watch.change:
                request.data = watch.change.body


def _after_attempt(hook: Hook, response: Any, request_dict: dict[str, Any], **_: object) -> int | None:
    """Gives the seconds to wait before another attempt, or `None` to leave that to botocore."""
    with hook.harmless():
        watch, refusal = request_dict["context"].pop(_key(hook), (None, None))
        if watch and response is None:
            watch.fail()
        elif watch:
            _tap(response[0], response[1], watch.attempt)
            outcome = watch.settle()
            if outcome == "again":
                request_dict["context"][_key(hook)] = watch, response[1]
                return 0
            if outcome == "previous":
                response[1].update(refusal)
    return None


def _key(hook: Hook) -> str:
    return f"bindwatch-{id(hook)}"


def is_bedrock_client(client: Any) -> bool:
    return type(client).__module__ == "botocore.client" and hasattr(client, "converse")


def instrument_bedrock_client(client: Any, hook: Hook) -> None:
    for operation in _OPERATIONS:
        # Handlers of one operation run before those of the whole service, which sign and retry.
        for event, handler in (("request-created", _before_signing), ("needs-retry", _after_attempt)):
            name = f"{event}.bedrock-runtime.{operation}"
            client.meta.events.register_first(name, partial(handler, hook), unique_id=f"{_key(hook)}-{name}")
