"""A call through a gateway may be reported by a second hook behind it, and must still count once."""

import re
from collections.abc import Mapping

from ..values import JsonObject

# On each answer that the proxy, or this hook as a transport, has reported.
REPORTED_HEADER = "x-bindwatch-reported"
_PASSED_ON_HEADER = f"llm_provider-{REPORTED_HEADER}"
_LITELLM_HEADER = "x-litellm-call-id"
RELAY_HEADERS = (REPORTED_HEADER, _PASSED_ON_HEADER, _LITELLM_HEADER)

# In the API's error, as a gateway quotes it inside its own.
_QUOTED_REQUEST_ID = re.compile(r'\\"request_id\\+": ?\\+"(req_\w{1,100})', re.ASCII)


def is_reported_behind(headers: Mapping[str, str]) -> bool:
    """LiteLLM gives a chat answer an id of its own, so the server could not match the two. It passes the header on."""
    return _PASSED_ON_HEADER in headers


def relayed_fields(event: JsonObject, headers: Mapping[str, str], error_text: str) -> JsonObject:
    """Where both hooks know the API's id, `relayed` has the server match their events by that alone."""
    if "request_id" not in event and (quoted := _QUOTED_REQUEST_ID.search(error_text)):
        return {"id": quoted[1], "relayed": True}
    is_passed_on = _LITELLM_HEADER in headers and event["id"].startswith("msg_")
    return {"relayed": True} if is_passed_on or REPORTED_HEADER in headers else {}
