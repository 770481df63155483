"""Picks the fields of an event one by one. Nothing is copied whole, so a new API field cannot carry text out."""

from ..event import MAX_CONTENT_BLOCKS, MAX_ENTRIES
from ..text import utf16_length, wire_text
from ..values import JsonObject, as_count, as_object, as_objects, as_string, first_string, present

_MAX_CONTEXT_EDITS = 20
_TOKEN_COUNTS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
_PRICE_TERMS = ("speed", "inference_geo", "service_tier")
_CACHE_LIFETIMES = ("ephemeral_5m_input_tokens", "ephemeral_1h_input_tokens")


def _wire_type(value: object) -> str:
    return wire_text(value) or "unknown"


def _transformation(entry: JsonObject) -> JsonObject:
    kind = _wire_type(entry.get("type"))
    return present(type=kind, path=wire_text(entry.get("path")), reason=wire_text(entry.get("reason")))


def _numbers(fields: JsonObject, *names: str) -> JsonObject:
    return present(**{name: as_count(fields.get(name)) for name in names})


def _token_usage(usage: JsonObject) -> JsonObject:
    written = usage.get("cache_creation")
    return _numbers(usage, *_TOKEN_COUNTS) | present(
        cache_creation=_numbers(written, *_CACHE_LIFETIMES) if isinstance(written, dict) else None,
        output_tokens_details=_numbers(as_object(usage.get("output_tokens_details")), "thinking_tokens") or None,
        **{name: wire_text(usage.get(name)) for name in _PRICE_TERMS},
    )


def _block_shape(block: JsonObject, tool_names: bool) -> JsonObject:
    kind = as_string(block.get("type")) or ""
    text = first_string(block.get("thinking"), block.get("text"), block.get("connector_text"))
    return present(
        type=_wire_type(kind),
        chars=None if text is None else utf16_length(text),
        name=wire_text(as_string(block.get("name"))) if tool_names and kind.endswith("tool_use") else None,
    )


def _last_of_type(items: object, kind: str) -> JsonObject:
    return next((item for item in reversed(as_objects(items)) if item.get("type") == kind), {})


def answering_model(message: JsonObject) -> str | None:
    """After a server-side fallback, a message's own `model` can name the model that gave up."""
    return first_string(
        as_object(_last_of_type(message.get("content"), "fallback").get("to")).get("model"),
        _last_of_type(as_object(message.get("usage")).get("iterations"), "fallback_message").get("model"),
        message.get("model"),
    )


def thinking_setting(thinking: object) -> JsonObject | None:
    if not isinstance(thinking, dict):
        return None
    behavior = wire_text(as_object(thinking.get("block_binding")).get("prefix_mismatch_behavior"))
    return present(
        type=wire_text(thinking.get("type")),
        display=wire_text(thinking.get("display")),
        block_binding=behavior and {"prefix_mismatch_behavior": behavior},
    )


def message_fields(message: JsonObject, tool_names: bool) -> JsonObject:
    entries, content, usage = message.get("input_transformations"), message.get("content"), message.get("usage")
    transformations = [_transformation(entry) for entry in as_objects(entries)[:MAX_ENTRIES]]
    shapes = [_block_shape(block, tool_names) for block in as_objects(content)[:MAX_CONTENT_BLOCKS]]
    edits = as_objects(as_object(message.get("context_management")).get("applied_edits"))[:_MAX_CONTEXT_EDITS]
    cache_miss = as_object(as_object(message.get("diagnostics")).get("cache_miss_reason"))
    return present(
        input_transformations=transformations if isinstance(entries, list) else None,
        content=shapes if isinstance(content, list) else None,
        stop_reason=wire_text(message.get("stop_reason")),
        usage=_token_usage(usage) if isinstance(usage, dict) else None,
        context_edits=[_wire_type(edit.get("type")) for edit in edits] or None,
        cache_miss_reason=wire_text(cache_miss.get("type")),
    )
