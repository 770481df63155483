"""Runs each fix's Python example exactly as the dashboard shows it."""

import json
import subprocess
from functools import partial

import pytest
from anthropic import Anthropic
from bindwatch import Monitor
from support import ROOT

TURNS = 5
PRINT_CAUSES = "import('./domain/causes/causes.ts').then((m) => console.log(JSON.stringify(m.CAUSE_DESCRIPTIONS)))"
CAUSES = json.loads(subprocess.check_output(["node", "--import", "tsx", "-e", PRINT_CAUSES], cwd=ROOT))
REPLIES = {
    "arrived_unsigned": {"blocks": [{"type": "thinking", "signature": ""}, "text"]},
    "tool_results_rewritten": {"blocks": ["thinking", "tool_use"]},
}


def tool(name, **fields):
    return {"name": name, "input_schema": {"type": "object"}} | fields


def changing_names(turn, messages):
    """What the examples take from an application whose prompt, tools, pictures and route change on every turn."""
    return {
        "params": {"model": "claude-opus-5-6", "max_tokens": 1024, "tool_choice": {"type": "none"}},
        "question": f"Question {turn}",
        "today": f"day {turn}",
        "context": f"Context {turn}",
        "reminder": f"Reminder {turn}",
        "render_system_prompt": lambda: f"It is day {turn}.",
        "build_tools": lambda: [tool("search", description=f"Searches on day {turn}.")],
        "search": tool("search"),
        "refund": tool("refund"),
        "refund_just_allowed": turn == 2,
        "too_long": turn >= 2,
        "keep_from": len(messages) - 2,
        "screenshot": f"screen {turn}".encode(),
        "downscale": lambda png: png[1:],
        "image_url": "https://example.test/chart.png",
        "download": lambda _: f"chart {turn}".encode(),
        "tool_use_id": getattr(messages[-1]["content"][-1], "id", None) if messages else "toolu_first",
        "output": "row " * 10_000,
        "pick_route": lambda: "west" if turn % 2 else "east",
    }


@pytest.fixture
def run(sim, client, collector):
    def run_example(cause):
        messages = []
        kept = {
            "messages": messages,
            "conversation": {},
            "client": client,
            # A conversation that strays from its first route finds no client.
            "clients": {"east": client},
            "Anthropic": partial(Anthropic, base_url=sim.url, api_key="k", max_retries=0),
            "Monitor": Monitor,
            "url": collector.url,
            "key": collector.key,
        }
        for turn in range(TURNS):
            names = kept | changing_names(turn, messages)
            exec(CAUSES[cause]["examplePython"], names)
            if "monitor" in names:
                names["monitor"].flush()
                names["client"].close()
        return messages

    return run_example


@pytest.mark.parametrize("cause", CAUSES)
def test_example_breaks_nothing(cause, sim, run):
    if cause in REPLIES:
        sim.script(*[REPLIES[cause]] * TURNS)
    run(cause)
    exchanges = sim.exchanges
    assert len([exchange for exchange in exchanges if "compaction" not in exchange["request"]]) == TURNS
    assert [(exchange["status"], exchange["verdict"]["stale"]) for exchange in exchanges] == [(200, [])] * len(
        exchanges
    )
    assert ('"signature"' in json.dumps(exchanges[-1]["request"])) == (cause != "arrived_unsigned")


def test_compaction_example_keeps_the_history_when_a_summary_fails(sim, run):
    sim.script({}, {}, *[{"blocks": []}, {}] * (TURNS - 2))
    assert len(run("rolling_truncation")) == 2 * TURNS
