import re
from collections.abc import Callable, Mapping
from typing import Any

from ..read.endpoint import Endpoint
from ..values import JsonObject, as_object, as_string, parse_json

_CLAUDE_MODEL = re.compile("claude|anthropic", re.IGNORECASE)
_CLAUDE_FIELDS = ("anthropic_version", "anthropic_beta", "thinking")


class Call:
    """A request to create a message, as a client is about to send it."""

    def __init__(
        self,
        endpoint: Endpoint,
        url: str,
        headers: Mapping[str, str],
        body: bytes | JsonObject,
        to_wire: Callable[[bytes], bytes] = bytes,
    ) -> None:
        """`to_wire` gives what the client is to send for a changed body."""
        self.to_wire = to_wire
        self.endpoint = endpoint
        self.url = url
        self.headers = {name.lower(): value for name, value in headers.items()}
        self.body = body
        self._parsed = None if isinstance(body, bytes) else body

    @property
    def json(self) -> JsonObject:
        """Parsing a long history takes a millisecond, so it is done only for the rare request that needs it."""
        if self._parsed is None:
            assert isinstance(self.body, bytes)
            self._parsed = as_object(parse_json(self.body))
        return self._parsed

    @property
    def model(self) -> str:
        return self.endpoint.model or as_string(self.json.get("model")) or ""

    @property
    def api_fields(self) -> JsonObject:
        """Where the body holds the Claude API's own fields."""
        is_converse = self.endpoint.dialect == "converse"
        return as_object(self.json.get("additionalModelRequestFields")) if is_converse else self.json

    def field(self, name: str) -> Any:
        """Quotes inside a JSON string are escaped, so a prompt cannot pose as a key."""
        if isinstance(self.body, bytes) and f'"{name}"'.encode() not in self.body:
            return None
        return self.api_fields.get(name)

    @property
    def is_for_claude(self) -> bool:
        """Other APIs have a `/messages` too, and Bedrock serves other makers' models on the same routes."""
        if self.endpoint.dialect == "messages":
            return self.endpoint.path.removesuffix("/").endswith("/v1/messages") or "anthropic-version" in self.headers
        # A chat call's model is read later, off the caller's path.
        if self.endpoint.dialect in ("vertex", "chat") or _CLAUDE_MODEL.search(self.model):
            return True
        # An application inference profile's ARN does not name its model.
        return self.model.startswith("arn:") and any(name in self.api_fields for name in _CLAUDE_FIELDS)
