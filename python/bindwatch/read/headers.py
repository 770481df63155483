import re
from collections.abc import Mapping

from ..text import wire_text
from ..values import JsonObject, present
from .relayed import RELAY_HEADERS

_DIAGNOSIS = "anthropic-thinking-prefix-mismatch"
READ_HEADERS = ("request-id", "x-amzn-requestid", "anthropic-organization-id", _DIAGNOSIS, *RELAY_HEADERS)


def _mismatch_hint(header: str) -> str | None:
    """Only a bare word is taken from the unpublished diagnosis header, whatever else it comes to hold."""
    for key in ("pattern", "kind"):
        if found := re.search(rf"(?:^|;)\s*{key}=(\w{{1,64}})\s*(?:;|$)", header, re.ASCII):
            return found[1]
    return None


def header_fields(headers: Mapping[str, str]) -> JsonObject:
    """Takes names in lower case."""
    return present(
        request_id=wire_text(headers.get("request-id", headers.get("x-amzn-requestid"))),
        organization_id=wire_text(headers.get("anthropic-organization-id")),
        mismatch_hint=_mismatch_hint(headers[_DIAGNOSIS]) if _DIAGNOSIS in headers else None,
    )
