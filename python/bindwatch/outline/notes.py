"""What the lines cannot say, each as a place, a word and perhaps a digest."""

from collections.abc import Iterator
from typing import Any

from ..values import JsonObject, as_list, as_object, as_objects, first_string
from .canonical import Contents, canonical
from .digest import Digest

# The last two are the chat reader's own.
_THINKING_FIELDS = ("type", "thinking", "signature", "data", "index", "rearranged")


def _thinking_notes(place: str, block: JsonObject, digest: Digest) -> Iterator[str]:
    kind, text = block.get("type"), block.get("thinking")
    if kind not in ("thinking", "redacted_thinking"):
        return
    if not first_string(block.get("signature"), block.get("data")):
        yield f"{place} unsigned"
        return
    if others := sorted(name for name, value in block.items() if name not in _THINKING_FIELDS and value is not None):
        yield f"{place} fields {digest(' '.join(others))}"
    if block.get("rearranged") is True:
        yield f"{place} rearranged"
    if kind == "thinking" and text != "":
        yield f"{place} text {digest(text)}" if isinstance(text, str) else f"{place} textless"


def _compaction_notes(place: str, block: JsonObject, digest: Digest) -> Iterator[str]:
    """A compaction block's token covers only its summary."""
    if block.get("type") == "compaction" and first_string(block.get("content")):
        yield f"{place} fields {digest(canonical(block | {'content': None}, Contents()))}"


def _toolset_notes(place: str, toolset: JsonObject, digest: Digest) -> Iterator[str]:
    if as_list(toolset.get("tools")):
        yield f"{place} like {digest(canonical(toolset | {'tools': None}, Contents()))}"
    if as_object(toolset.get("default_config")).get("defer_loading") is True:
        yield f"{place} deferred"


def note_lines(request: JsonObject, answer: list[Any] | None, digest: Digest) -> Iterator[str]:
    """`answer` is the response's content. Only an attempt without one pays for digesting the thinking it replays."""
    for index, tool in enumerate(as_objects(request.get("tools"))):
        if tool.get("type") == "mcp_toolset":
            yield from _toolset_notes(f"tools.{index}", tool, digest)
    for at, message in enumerate(as_objects(request.get("messages"))):
        for index, block in enumerate(as_objects(message.get("content"))):
            if block.get("status") == "failed" and block.get("type") == "tool_result":
                respelled = canonical(block | {"status": None, "is_error": True}, Contents())
                yield f"messages.{at}.content.{index} like {digest(respelled)}"
            elif block.get("type") == "compaction":
                yield from _compaction_notes(f"messages.{at}.content.{index}", block, digest)
            elif answer is None:
                yield from _thinking_notes(f"messages.{at}.content.{index}", block, digest)
    for index, block in enumerate(as_objects(answer)):
        yield from _thinking_notes(f"response.{index}", block, digest)
        yield from _compaction_notes(f"response.{index}", block, digest)
