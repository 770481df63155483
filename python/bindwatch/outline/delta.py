"""An outline written as its difference from an earlier one."""

from typing import Any

from ..values import JsonObject

_DELTA_VERSION = 2
_LISTS = ("system", "tools", "messages", "notes")
# Most requests have only a few new lines, and looking for those costs less than an index of the base.
_SEARCHES_BEFORE_INDEX = 8


def _diff_lines(lines: list[str], base: list[str]) -> list[Any]:
    if base and lines[: len(base)] == base and len(lines) - len(base) <= _SEARCHES_BEFORE_INDEX:
        delta: list[Any] = [[0, len(base)]]
        at = expected = len(base)
        places = {line: base.index(line) for line in lines[at:] if line in base}
    else:
        delta, at, expected = [], 0, 0
        places = {line: place for place, line in reversed(list(enumerate(base)))}
    while at < len(lines):
        start = expected if base[expected : expected + 1] == [lines[at]] else places.get(lines[at])
        if start is None:
            delta.append(lines[at])
            at += 1
            continue
        count = 1
        while at + count < len(lines) and start + count < len(base) and lines[at + count] == base[start + count]:
            count += 1
        delta.append([start, count])
        at, expected = at + count, start + count
    return delta


def _patch_lines(delta: list[Any], base: list[str]) -> list[str]:
    lines: list[str] = []
    for part in delta:
        lines += [part] if isinstance(part, str) else base[part[0] : part[0] + part[1]]
    return lines


def history_of(outline: JsonObject) -> list[str]:
    """What the runs of a later outline's `messages` copy from."""
    return [*outline["messages"], *([outline["response"]] if "response" in outline else [])]


def _source(base: JsonObject, name: str) -> list[str]:
    return history_of(base) if name == "messages" else base.get(name, [])


def diff_outline(outline: JsonObject, base: JsonObject, base_name: JsonObject) -> JsonObject:
    lists = {name: _diff_lines(outline[name], _source(base, name)) for name in _LISTS if name in outline}
    return outline | lists | {"version": _DELTA_VERSION, "base": base_name}


def patch_outline(delta: JsonObject, base: JsonObject) -> JsonObject:
    lists = {name: _patch_lines(delta[name], _source(base, name)) for name in _LISTS if name in delta}
    return {name: value for name, value in delta.items() if name != "base"} | lists | {"version": base["version"]}
