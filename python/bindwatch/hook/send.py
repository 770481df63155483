"""Sends a watched request through a client that is built on `httpx`, sync or async."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from .beta import Change
from .tap import Tap, tap
from .watch import Watch

Result = TypeVar("Result")


def _note_request(watch: Watch, holder: Any) -> None:
    """Takes the bytes that were sent from a response or an error, where the client has kept them."""
    with suppress(Exception):
        watch.attempt.url, watch.attempt.request = str(holder.request.url), holder.request.content


def _response_of(result: Any) -> Any:
    """Middleware gets the Anthropic client's wrapper, and a transport the response itself."""
    return getattr(result, "http_response", result)


def _tap(watch: Watch, result: object) -> Tap | None:
    with watch.hook.harmless():
        _note_request(watch, _response_of(result))
        return tap(_response_of(result), watch.attempt)
    watch.attempt.end()
    return None


def send_watched(watch: Watch, send: Callable[[Change | None], Result]) -> Result:
    previous = None
    while True:
        try:
            with watch.hook.sending():
                result = send(watch.change)
            # Later middleware may answer from a cache, with no attempt.
            if not hasattr(result, "status_code"):
                return result
            if (stream := _tap(watch, result)) and watch.needs_error:
                stream.load()
        except BaseException as error:
            _note_request(watch, error)
            watch.fail()
            raise
        outcome = watch.settle()
        if outcome == "done":
            return result
        # Closing only the stream frees the connection, and leaves the loaded error readable.
        (stream or _response_of(result)).close()
        if outcome == "previous" and previous is not None:
            return previous
        previous = result


async def send_watched_async(watch: Watch, send: Callable[[Change | None], Awaitable[Result]]) -> Result:
    previous = None
    while True:
        try:
            with watch.hook.sending():
                result = await send(watch.change)
            if not hasattr(result, "status_code"):
                return result
            if (stream := _tap(watch, result)) and watch.needs_error:
                await stream.load_async()
        except BaseException as error:
            _note_request(watch, error)
            watch.fail()
            raise
        outcome = watch.settle()
        if outcome == "done":
            return result
        await (stream or _response_of(result)).aclose()
        if outcome == "previous" and previous is not None:
            return previous
        previous = result
