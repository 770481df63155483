"""The hook as a transport of `httpx`, for clients that take no middleware."""

from contextlib import suppress
from typing import Any

from ..read.relayed import REPORTED_HEADER
from .beta import BETA_HEADER, Change
from .send import send_watched, send_watched_async
from .watch import Hook, Watch


def _changed(request: Any, change: Change | None) -> Any:
    if change is None:
        return request
    headers = request.headers.copy()
    body = change.body or request.content
    if change.header:
        headers[BETA_HEADER] = change.header
    if "content-length" in headers:
        headers["content-length"] = str(len(body))
    return type(request)(request.method, request.url, headers=headers, content=body, extensions=request.extensions)


def _body_of(request: Any) -> bytes | None:
    try:
        return bytes(request.content)
    except RuntimeError:
        # It is a stream, which can be read only once.
        return None


def _marked(response: Any) -> Any:
    """LiteLLM passes this header on, to any hook in front of it."""
    with suppress(Exception):
        response.headers[REPORTED_HEADER] = "1"
    return response


class _Transport:
    def __init__(self, inner: Any, hook: Hook) -> None:
        self._inner = inner
        self._hook = hook

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_inner"), name)

    def __enter__(self) -> Any:
        return self._inner.__enter__()

    def __exit__(self, *error: object) -> Any:
        return self._inner.__exit__(*error)

    async def __aenter__(self) -> Any:
        return await self._inner.__aenter__()

    async def __aexit__(self, *error: object) -> Any:
        return await self._inner.__aexit__(*error)

    def handle_request(self, request: Any) -> Any:
        if watch := self._watch(request):
            return _marked(send_watched(watch, lambda change: self._inner.handle_request(_changed(request, change))))
        with self._hook.sending():
            return self._inner.handle_request(request)

    async def handle_async_request(self, request: Any) -> Any:
        send = self._inner.handle_async_request
        if watch := self._watch(request):
            return _marked(await send_watched_async(watch, lambda change: send(_changed(request, change))))
        with self._hook.sending():
            return await send(request)

    def _watch(self, request: Any) -> Watch | None:
        if self._hook.may_watch(request.method):
            with self._hook.harmless():
                return self._hook.watch(str(request.url), request.headers, _body_of(request))
        return None


def http_client_of(client: Any) -> Any:
    """The `httpx` client itself, or the one inside an `openai` client or one of LiteLLM's handlers."""
    candidates = (client, getattr(client, "_client", None), getattr(client, "client", None))
    return next((found for found in candidates if hasattr(found, "_transport") and hasattr(found, "_mounts")), None)


def instrument_http_client(client: Any, hook: Hook) -> None:
    """Wraps the transports that the client has. Giving it a new one would turn off its proxies and its limits."""

    def wrapped(transport: Any) -> Any:
        is_done = transport is None or (isinstance(transport, _Transport) and transport._hook is hook)
        return transport if is_done else _Transport(transport, hook)

    client._transport = wrapped(client._transport)
    client._mounts = {pattern: wrapped(transport) for pattern, transport in client._mounts.items()}
