"""Bedrock's CountTokens holds a Converse or InvokeModel request in an envelope. The hook works on what is inside."""

import re
from base64 import b64decode, b64encode
from collections.abc import Mapping

from ..read.endpoint import message_endpoint
from ..values import as_string, parse_json
from .call import Call

_ACTION = re.compile(r"/count-tokens(?=$|[?#])")
_OPENING = re.compile(rb'\s*\{\s*"input"\s*:\s*\{\s*"(?:(converse)|invokeModel"\s*:\s*\{\s*"body)"\s*:')


def counted_call(url: str, headers: Mapping[str, str], wire: bytes) -> Call | None:
    """The call that is counted. `None` for any other request, and for an envelope of another shape."""
    if not (_ACTION.search(url) and (opening := _OPENING.match(wire))):
        return None
    is_converse = bool(opening[1])
    url = _ACTION.sub("/converse" if is_converse else "/invoke", url)
    if not (endpoint := message_endpoint(url)):
        return None
    inside = wire[opening.end() :].rsplit(b"}", 2 if is_converse else 3)[0]
    closing = wire[opening.end() + len(inside) :]

    def to_wire(body: bytes) -> bytes:
        return opening[0] + (body if is_converse else b'"%s"' % b64encode(body)) + closing

    body = inside if is_converse else b64decode(as_string(parse_json(inside)) or "")
    return Call(endpoint._replace(counts_tokens=True), url, headers, body, to_wire)
