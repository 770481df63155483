import re

from ..values import JsonObject, present

_PLACE = r"(messages\.\d{1,9}(?:\.content\.\d{1,9})?)"

# Gateways nest the message in other JSON and lose its backticks, so no pattern relies on quoting.
_KINDS = [
    ("prefix_binding", r"bound to a different conversation"),
    ("thread", r"thread_fingerprint_mismatch"),
    ("signature", r"Invalid \W{0,4}signature\W{0,4} in \W{0,4}thinking\W{0,4} block"),
    ("signature", r"Invalid \W{0,4}data\W{0,4} in \W{0,4}redacted_thinking\W{0,4} block"),
    ("signature", r"thinking\.(?:signature|data): Field required"),
    ("thinking_modified", r"blocks in the latest assistant message cannot be modified"),
    ("thinking_modified", r"thinking\.thinking: Field required|the first block must be \W{0,4}thinking"),
    ("thinking_missing", r"Expected \W{0,4}thinking\W{0,4} or \W{0,4}redacted_thinking\W{0,4}, but found"),
    ("beta_stripped", r"block_binding(?:\.\w{1,64})?: Extra inputs are not permitted"),
    ("beta_refused", r"(?i)(?:Unexpected value\(s\)|Unsupported beta)[^.]{0,500}thinking-binding-controls-"),
    ("beta_refused", r"(?i)invalid beta flag"),
]
# A word of its own, so not a part of the name of a model, a beta or a tool. Gateways and Bedrock have their own.
_NAMES_THINKING = re.compile(
    r"(?<![\w/@-])(?<!\w:)"
    r"(?:(?:redacted_)?thinking(?:_blocks)?|reasoning[ _]?(?:content|details)|budget_tokens|block_binding)(?![\w-])",
    re.ASCII | re.IGNORECASE,
)
# Where the word stands in an error about something else: a list of all block types, or an echo of the request.
_IN_PASSING = re.compile(
    r"""expected tags:[^.]{0,2000}|["']type\W{2,20}(?:redacted_)?thinking|["']\w{1,32}\\{0,7}["']: ?"""
    r"|thinking (?:about|of|that)\b",
    re.ASCII | re.IGNORECASE,
)
# These open with the place of the block that was refused, unless they are about the setting.
_KINDS_WITH_PLACE = ("signature", "thinking_modified", "thinking_missing", "thinking_other")

_CHANGED = r"(?:differs from when|was rewritten since) (?:it|this block) was created"
_HINTS = [
    ("system_and_tools_changed", r"list both (?:differ from when|were rewritten since) "),
    ("system_changed", r"system\W{0,4} prompt (?:differs from|was rewritten since) "),
    ("tools_changed", r"tools\W{0,4} list (?:differs from|was rewritten since) "),
    ("content_changed", rf"{_CHANGED}(?:, first at \W{{0,4}}{_PLACE})?"),
    ("content_missing", rf"missing from this request, starting at \W{{0,4}}{_PLACE}"),
    ("predecessor_missing", r"block that preceded this one when it was created is missing"),
]


def error_kind(text: str, status: int | None = None) -> str:
    """A known wording needs no status. A new one counts as a thinking error only in a 400."""
    if known := next((kind for kind, pattern in _KINDS if re.search(pattern, text, re.ASCII)), None):
        return known
    return "thinking_other" if status == 400 and _NAMES_THINKING.search(_IN_PASSING.sub(" ", text)) else "other"


def classify_error(text: str, status: int | None = None) -> JsonObject:
    """Reduces an error's text to fixed words. The text itself can echo a prompt, so it is never kept."""
    kind = error_kind(text, status)
    if kind in _KINDS_WITH_PLACE and (place := re.search(_PLACE, text, re.ASCII)):
        return {"kind": kind, "hint_path": place[1]}
    if kind == "prefix_binding":
        for hint, pattern in _HINTS:
            if found := re.search(pattern, text, re.ASCII):
                return present(kind=kind, hint=hint, hint_path=found[1] if found.lastindex else None)
    return {"kind": kind}
