"""JSON of unknown shape. Each narrowing gives an empty value where the shape is not the expected one."""

import json
import math
from typing import Any, NoReturn

JsonObject = dict[str, Any]

_LARGE_CHARS = 1024 * 1024


def as_object(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_objects(value: object) -> list[JsonObject]:
    return [as_object(item) for item in as_list(value)]


def as_string(value: object) -> str | None:
    return value if isinstance(value, str) else None


def first_string(*values: object) -> str | None:
    return next((value for value in values if isinstance(value, str)), None)


def as_number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) < math.inf else None


def as_count(value: object) -> float | None:
    """Gateways write some counts as text."""
    is_digits = isinstance(value, str) and len(value) < 10 and value.isascii() and value.isdigit()
    return int(str(value)) if is_digits else as_number(value)


def present(**fields: object) -> JsonObject:
    return without_nulls(fields)


def without_nulls(fields: JsonObject) -> JsonObject:
    return {name: value for name, value in fields.items() if value is not None}


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def _integer(digits: str) -> float:
    """Python refuses to read very long integers, and the outline takes them as floats anyway."""
    return int(digits) if len(digits) < 20 else float(digits)


_decoder = json.JSONDecoder(parse_constant=_refuse, parse_int=_integer)
# The C parser keeps the interpreter's lock until it calls Python code, so this hook lets the caller's threads run.
_yielding_decoder = json.JSONDecoder(parse_constant=_refuse, parse_int=_integer, object_hook=lambda fields: fields)


def parse_json(source: str | bytes) -> Any:
    """Gives `None` for text that is not JSON."""
    text = source if isinstance(source, str) else source.decode("utf-8-sig", "replace")
    try:
        return (_yielding_decoder if len(text) > _LARGE_CHARS else _decoder).decode(text)
    except (ValueError, RecursionError):
        return None


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
