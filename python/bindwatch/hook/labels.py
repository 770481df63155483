from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, get_args
from uuid import UUID

from ..event import Trigger
from ..text import wire_labels
from ..values import JsonObject

Label = str | int | UUID | None


def label_texts(values: Mapping[str, Label]) -> dict[str, str]:
    """Ids are often UUIDs, or integers too long for a float."""
    return wire_labels({name: str(value) if type(value) in (int, UUID) else value for name, value in values.items()})


class StatedTrigger:
    """One interjection must not count again on each turn of the tool loop that follows it."""

    def __init__(self, trigger: Trigger) -> None:
        self._trigger = trigger
        self._in_tool_loop = False

    def trigger_for(self, event: JsonObject) -> Trigger | None:
        """Takes the scope's events in order, each with the trigger that its request shows."""
        shown: Trigger | None = event.get("trigger")
        if self._in_tool_loop and shown != "user" and self._trigger != "helper":
            return shown
        self._in_tool_loop |= any(block["type"].endswith("tool_use") for block in event.get("content", ()))
        return self._trigger


class Scope(NamedTuple):
    labels: dict[str, str]
    trigger: StatedTrigger | None = None


class Scopes:
    """The labels in force for the calling thread or task."""

    def __init__(self, defaults: dict[str, str]) -> None:
        self._defaults = Scope(defaults)
        self._current: ContextVar[Scope] = ContextVar("bindwatch_labels")

    @property
    def current(self) -> Scope:
        return self._current.get(self._defaults)

    @contextmanager
    def enter(self, scope: Scope) -> Iterator[None]:
        outer = self.current
        self._current.set(scope)
        try:
            yield
        finally:
            # Not `reset`, which raises when a generator is closed from another task.
            if self.current is scope:
                self._current.set(outer)

    @contextmanager
    def enter_inner(self, labels: Mapping[str, Label], trigger: Trigger | None) -> Iterator[None]:
        outer = self.current
        stated = StatedTrigger(trigger) if trigger and trigger in get_args(Trigger) else outer.trigger
        with self.enter(Scope(outer.labels | label_texts(labels), stated)):
            yield
