"""The hook as middleware of the `anthropic` client. Imported only when it is asked for."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from anthropic import APIRequest, APIResponse, AsyncAPIResponse, AsyncCallNext, CallNext, Middleware, NotGiven, Omit

from .beta import BETA_HEADER, REPORTING_BETA, Change
from .send import send_watched, send_watched_async
from .watch import Hook, Watch

_UNKNOWN_CLIENT = (
    "this version of anthropic hides the client's default headers, so the reporting beta cannot be added safely and "
    f"calls show as not reported. Add {REPORTING_BETA} to your betas, or update bindwatch"
)


def _client_behind(call_next: Any) -> Any:
    """Middleware is shown neither the client's address nor its default headers, but the chain's last link holds it."""
    while cells := getattr(call_next, "__closure__", None):
        captured = dict(zip(call_next.__code__.co_freevars, cells, strict=True))
        if "self" in captured and hasattr(client := captured["self"].cell_contents, "default_headers"):
            return client
        call_next = captured["call_next"].cell_contents if "call_next" in captured else None
    return None


def _merged(*layers: Mapping[str, Any]) -> dict[str, Any]:
    fields = {name: value for layer in layers for name, value in layer.items()}
    return {name: value for name, value in fields.items() if not isinstance(value, Omit | NotGiven)}


def _lowered(headers: Mapping[str, Any]) -> dict[str, Any]:
    return {name.lower(): value for name, value in headers.items()}


def _changed(request: APIRequest, change: Change | None) -> APIRequest:
    if change is None:
        return request
    # Not `request.copy`, which would copy the whole history.
    changed = copy(request)
    changed.options = copy(request.options)
    if change.header:
        others = {name: value for name, value in request.headers.items() if name.lower() != BETA_HEADER}
        changed.options.headers = others | {BETA_HEADER: change.header}
    for name, value in (change.fields or {}).items():
        body, extra = changed.options.json_data, changed.options.extra_json or {}
        # A field stays where it was, since `extra_json` would override what later middleware does to the body.
        if isinstance(body, dict) and name in body and name not in extra:
            changed.options.json_data = body | {name: value}
        else:
            changed.options.extra_json = {**extra, name: value}
    return changed


class MonitorMiddleware(Middleware):
    def __init__(self, hook: Hook) -> None:
        self._hook = hook

    def handle(self, request: APIRequest, call_next: CallNext) -> APIResponse[Any]:
        if watch := self._watch(request, call_next):
            return send_watched(watch, lambda change: call_next(_changed(request, change)))
        with self._hook.sending():
            return call_next(request)

    async def handle_async(self, request: APIRequest, call_next: AsyncCallNext) -> AsyncAPIResponse[Any]:
        if watch := self._watch(request, call_next):
            return await send_watched_async(watch, lambda change: call_next(_changed(request, change)))
        with self._hook.sending():
            return await call_next(request)

    def _watch(self, request: APIRequest, call_next: object) -> Watch | None:
        if not self._hook.may_watch(request.method):
            return None
        with self._hook.harmless():
            client = _client_behind(call_next)
            if client is None:
                self._hook.log.warn_once("client", _UNKNOWN_CLIENT)
            own_headers = _lowered(request.headers)
            headers = _merged(_lowered(client.default_headers) if client else {}, own_headers)
            url = str(client.base_url).rstrip("/") + request.url if client and request.url[0] == "/" else request.url
            # A request's header replaces the client's default, so it must repeat the default's betas. Bedrock's
            # client would then copy those into the body, where they were not before.
            has_default_betas = BETA_HEADER in headers and BETA_HEADER not in own_headers
            is_bedrock = any(base.__name__ == "BaseBedrockClient" for base in type(client).__mro__)
            may_change = client is not None and not (is_bedrock and has_default_betas)
            body = _merged(request.json, request.options.extra_json or {}) if isinstance(request.json, dict) else {}
            return self._hook.watch(url, headers, body or None, may_change)
        return None
