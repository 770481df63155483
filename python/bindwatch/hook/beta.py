"""The hook's change to a healthy request: asking the API to report dropped thinking."""

import json
from decimal import Decimal
from typing import NamedTuple

from ..event import BetaState
from ..read.error import error_kind
from ..values import JsonObject, as_list, compact_json
from .call import Call

REPORTING_BETA = "thinking-binding-controls-2026-08-01"
BETA_HEADER = "anthropic-beta"

_RESPONSE_PATH = "/input_transformations"
# Converse's own limit on `additionalModelResponseFieldPaths`.
_MAX_RESPONSE_PATHS = 10
_TOKEN_BETAS = ("fallback-credit-", "server-side-fallback-")
# Clients retry these without reading them, so waiting for their bodies would hold up the caller.
_RETRIED_STATUSES = (401, 408, 409, 429)


class Change(NamedTuple):
    """What differs from the caller's request."""

    header: str | None = None
    body: bytes | None = None
    fields: JsonObject | None = None
    """For a body that the client has yet to write."""

    def then(self, later: "Change | None") -> "Change":
        if later is None:
            return self
        fields = (self.fields or {}) | (later.fields or {})
        return Change(later.header or self.header, later.body or self.body, fields or None)


def _betas(call: Call) -> str:
    """Where the body has a list, Bedrock's client ignores the header."""
    listed = call.field("anthropic_beta")
    return call.headers.get(BETA_HEADER, "") if listed is None else str(listed)


def _response_paths(call: Call) -> list[object]:
    return as_list(call.json.get("additionalModelResponseFieldPaths"))


def _needs_response_path(call: Call) -> bool:
    """Converse gives the report only when asked. A count has no such field."""
    return call.endpoint.dialect == "converse" and not call.endpoint.counts_tokens


def has_beta(call: Call) -> bool:
    lacks_path = _needs_response_path(call) and _RESPONSE_PATH not in _response_paths(call)
    return REPORTING_BETA in _betas(call) and not lacks_path


def has_fixed_betas(call: Call) -> bool:
    """A thread keeps the betas that it began with, and a token those of the request that earned it.

    Adding one to either end would break what is under way at a rollout, at a rollback and in a mixed fleet.
    """
    resumption = call.field("resumption")
    return (
        call.field("thread") is not None
        or (isinstance(resumption, dict) and resumption.get("type") != "disabled")
        or call.field("fallback_credit_token") is not None
        or any(name in _betas(call) for name in _TOKEN_BETAS)
    )


def is_signed(call: Call) -> bool:
    in_headers = call.headers.get("authorization", "").startswith("AWS4-") or "signature" in call.headers
    return in_headers or "X-Amz-Signature=" in call.url


def reason_to_leave(call: Call) -> BetaState | None:
    if has_fixed_betas(call):
        return "thread"
    return "signed" if is_signed(call) else None


def _appended(items: list[object], item: str) -> list[object]:
    return items if item in items else [*items, item]


def _fields_with_beta(call: Call) -> JsonObject | None:
    betas = call.field("anthropic_beta") or []
    if not isinstance(betas, list):
        return None
    fields: JsonObject = {"anthropic_beta": _appended(betas, REPORTING_BETA)}
    if call.endpoint.dialect == "converse":
        fields = {"additionalModelRequestFields": call.api_fields | fields}
    if not _needs_response_path(call):
        return fields
    paths = _appended(_response_paths(call), _RESPONSE_PATH)
    if len(paths) > _MAX_RESPONSE_PATHS:
        return None
    return fields | {"additionalModelResponseFieldPaths": paths}


def _exact_float(digits: str) -> float:
    number = float(digits)
    if Decimal(repr(number)) != Decimal(digits):
        raise ValueError("A float would lose digits")
    return number


def parse_exactly(body: bytes) -> JsonObject:
    """Raises `ValueError` for a body that could not be written again with the same values."""
    parsed: JsonObject = json.loads(body, parse_float=_exact_float)
    return parsed


def _body_with(body: bytes, fields: JsonObject) -> bytes | None:
    if not any(f'"{name}"'.encode() in body for name in fields):
        return body.replace(b"{", compact_json(fields).encode()[:-1] + b",", 1)
    try:
        return compact_json(parse_exactly(body) | fields).encode()
    except ValueError:
        return None


def change_for(call: Call) -> Change | None:
    """`None` where adding the beta could change anything else."""
    # A compressed body could hide a `thread`.
    if isinstance(call.body, bytes) and not call.body[:1024].lstrip().startswith(b"{"):
        return None
    if call.endpoint.dialect in ("messages", "vertex") and call.field("anthropic_beta") is None:
        betas = call.headers.get(BETA_HEADER)
        return Change(header=f"{betas},{REPORTING_BETA}" if betas else REPORTING_BETA)
    fields = _fields_with_beta(call)
    if fields is None:
        return None
    if not isinstance(call.body, bytes):
        return Change(fields=fields)
    body = _body_with(call.body, fields)
    return Change(body=body) if body else None


def may_be_refusal(status: int) -> bool:
    return 400 <= status < 500 and status not in _RETRIED_STATUSES


def is_refusal(error_text: str) -> bool:
    """Gateways refuse in words of their own, so any error that names the beta counts, unless it is a known one."""
    kind = error_kind(error_text)
    return kind == "beta_refused" or (kind == "other" and REPORTING_BETA in error_text)


def passed_beta_check(status: int, error_text: str) -> bool:
    """Whether an attempt got as far as the model, or as the checks on its thinking."""
    return status >= 200 if status < 400 else error_kind(error_text) not in ("other", "beta_refused")
