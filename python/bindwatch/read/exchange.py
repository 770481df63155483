from collections.abc import Mapping
from typing import NamedTuple
from uuid import uuid4

from ..options import Privacy
from ..outline.write import outline_of
from ..text import wire_labels, wire_text
from ..values import JsonObject, as_list, as_string, compact_json, present
from .chat.maker import Maker, maker_of
from .chat.request import from_chat_request
from .chat.response import status_in_error
from .converse import from_converse_request
from .endpoint import host_of, message_endpoint
from .error import classify_error
from .headers import header_fields
from .message import answering_model, message_fields, thinking_setting
from .stream import Body
from .trigger import trigger_of


class Exchange(NamedTuple):
    """One HTTP attempt to create a message."""

    url: str
    request: JsonObject
    status: int
    response: Body
    response_headers: Mapping[str, str]

    @property
    def is_chat(self) -> bool:
        endpoint = message_endpoint(self.url)
        return endpoint is not None and endpoint.dialect == "chat"

    @property
    def maker(self) -> Maker:
        """Only calls to Claude are to be read. Behind a name of the gateway's own, only the response tells."""
        if not self.is_chat:
            return "claude"
        return maker_of((self.response.message or {}).get("model"), self.request.get("model"))


def _messages_request(exchange: Exchange) -> JsonObject:
    request, endpoint = exchange.request, message_endpoint(exchange.url)
    if endpoint and endpoint.dialect == "chat":
        return from_chat_request(request)
    if endpoint and endpoint.dialect == "converse":
        request = from_converse_request(request)
    return request | {"model": endpoint.model} if endpoint and endpoint.model else request


def read_exchange(exchange: Exchange, privacy: Privacy) -> JsonObject:
    """The attempt's event, without its time and the application's labels."""
    request, body = _messages_request(exchange), exchange.response
    is_success = 200 <= exchange.status < 300
    message = body.message if is_success else None
    headers = header_fields(exchange.response_headers)
    requested_model = wire_text(request.get("model"))
    model = wire_text(message and answering_model(message)) or requested_model or "unknown"
    content = as_list(message.get("content")) if message else None
    status = exchange.status
    if is_success and not message:
        status = (exchange.is_chat and status_in_error(body.error_text)) or 0
    return present(
        id=wire_text(message and as_string(message.get("id"))) or headers.get("request_id") or str(uuid4()),
        model=model,
        requested_model=None if requested_model == model else requested_model,
        **wire_labels({"account": headers.get("organization_id"), "route": host_of(exchange.url)}),
        trigger=trigger_of(request),
        status=status,
        error=None if message else classify_error(body.error_text or compact_json(body.message), status),
        thinking=thinking_setting(request.get("thinking")),
        **(message_fields(message, privacy.tool_names) if message else {}),
        **headers,
        streamed=body.streamed or request.get("stream") is True or None,
        cut_off=True if message and body.cut_off else None,
        outline=outline_of(request, content, privacy) if privacy.outline else None,
    )
