"""The wire format's words and limits."""

from typing import Literal

Trigger = Literal["user", "tool", "mixed", "interjection", "helper"]
BetaState = Literal["sent", "off", "thread", "signed", "refused"]
# docs/rescue.md explains each. Python has no `cancelled`: the cancellation is raised in place of the retry.
NotRescued = Literal[
    "own_setting",
    "signed",
    "thread",
    "open_tool_turn",
    "empty_turn",
    "no_thinking",
    "no_remedy",
    "retried",
    "unreadable",
]
LossReason = Literal["queue_full", "outline_shed", "too_large", "refused", "unauthorized", "undelivered", "unreadable"]

MAX_BATCH_EVENTS = 5_000
MAX_BATCH_BYTES = 10 * 1024 * 1024
MAX_TEXT_CHARS = 200
MAX_CONTENT_BLOCKS = 10_000
MAX_ENTRIES = 20_000
