import json
from random import Random

import pytest
from bindwatch.delivery.queue import Queue
from bindwatch.outline.bases import Bases
from bindwatch.outline.delta import patch_outline
from support import ROOT, KnownOutlines

CASES = json.loads((ROOT / "test/conformance/deltas/cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_conformance(case):
    bases = Bases()
    for index, call in enumerate(case["calls"]):
        outline, delta = call["outline"], call.get("delta")
        sent, _ = bases.shorten({"id": f"msg_{index}", "time": "T", "outline": outline})
        if not delta:
            assert sent == outline
            continue
        base = case["calls"][delta["base"]]["outline"]
        name = {"id": f"msg_{delta['base']}", "time": "T", "tag": base["tag"]}
        assert (sent, patch_outline(sent, base)) == (outline | delta | {"version": 2, "base": name}, outline)


def agents(random, count):
    """Events of conversations that begin at turn 200."""

    def line():
        return f"u {random.randbytes(20).hex()}"

    histories = [[line() for _ in range(400)] for _ in range(count)]
    while True:
        for history in histories:
            history.append(line())
            outline = {"version": 1, "system": [], "tools": [], "messages": history.copy(), "response": line()}
            history.append(outline["response"])
            yield {"id": line(), "time": "T", "model": random.randbytes(300).hex(), "outline": outline}


@pytest.mark.parametrize(("max_bytes", "sheds"), [(60_000, True), (300_000, True), (2_000_000, False)])
def test_each_event_arrives_once_with_its_outline_or_counted_as_shed(max_bytes, sheds):
    random, queue, known = Random(1), Queue(max_bytes), KnownOutlines()
    events, waiting, bare, resent = agents(random, 3), {}, 0, 0
    for step in range(1_000):
        batch = queue.next_batch()
        for _ in range(random.randrange(120) if step < 40 else 0):
            if not queue.push(event := next(events)):
                waiting[event["id"]] = event["outline"]
            assert queue.fill <= 1
        if 5 <= step < 25:
            # It comes back from an older backup.
            known.clear()
            continue
        stored, resend = known.take(map(json.loads, batch))
        for event in stored:
            assert waiting.pop(event["id"]) == event.get("outline") or "outline" not in event
            bare += "outline" not in event
        resent += queue.answered(len(batch), resend)
    assert (waiting, queue.fill, queue.take_shed_count(), queue.removed) == ({}, 0, bare, queue.pushed)
    assert (bare > 0, resent > 0) == (sheds, True)
