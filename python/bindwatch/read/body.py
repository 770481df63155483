import json
import re
from codecs import BOM_UTF8

from ..values import JsonObject, as_object, parse_json
from .bedrock_events import from_bedrock_events
from .chat.response import first_choice, fold_chunks, from_chat_response
from .chat.responses_route import fold_response_events, from_responses_body
from .converse import from_converse_response
from .frames import aws_events, sse_events
from .stream import Body, fold_events

_SSE_START = re.compile(rb"\s*(?:event|data|id|retry)?:")


def _fold_stream(events: list[JsonObject]) -> Body:
    for at, event in enumerate(events):
        if "choices" in event and isinstance(first_choice(event).get("delta"), dict):
            return fold_chunks(events[at:])
        if str(event.get("type")).startswith("response."):
            return fold_response_events(events[at:])
    return fold_events(events)


def read_body(raw: bytes) -> Body:
    """The first bytes tell the format, because gateways get `content-type` wrong."""
    raw = raw.removeprefix(BOM_UTF8)
    # An AWS frame opens with its length, whose highest byte is zero.
    if raw.startswith(b"\0"):
        return fold_events(from_bedrock_events(aws_events(raw)))
    if _SSE_START.match(raw):
        return _fold_stream(list(sse_events(raw.lstrip())))
    parsed = parse_json(raw)
    if parsed is None:
        return Body(error_text=raw.decode(errors="replace"))
    body = as_object(parsed)
    if isinstance(as_object(body.get("output")).get("message"), dict):
        return Body(from_converse_response(body))
    if isinstance(first_choice(body).get("message"), dict):
        return from_chat_response(body)
    if isinstance(body.get("output"), list):
        return from_responses_body(body)
    if body.get("type") == "message" or body.get("role") == "assistant" or isinstance(body.get("content"), list):
        return Body(body)
    return Body(error_text=json.dumps(parsed, ensure_ascii=False))
