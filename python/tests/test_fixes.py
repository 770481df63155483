"""Runs each fix's Python example exactly as the dashboard shows it."""

import json
from functools import partial

import pytest
from anthropic import Anthropic
from bindwatch import Monitor
from fixes import EXAMPLES

TURNS = 5
CALLS_TOOL = {"blocks": ["thinking", "tool_use"]}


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
        "choose_thinking": lambda: {"type": "adaptive" if turn < 2 else "disabled"},
        "pick_route": lambda: "west" if turn % 2 else "east",
    }


@pytest.fixture
def run(sim, client, collector):
    def run_example(name):
        messages = []
        kept = {
            "messages": messages,
            "conversation": {},
            "client": client,
            # A conversation that strays from its first route finds no client.
            "clients": {"east": client, "direct": client},
            "Anthropic": partial(Anthropic, base_url=sim.url, api_key="k", max_retries=0),
            "Monitor": Monitor,
            "url": collector.url,
            "key": collector.key,
        }
        for turn in range(TURNS):
            names = kept | changing_names(turn, messages)
            exec(EXAMPLES[name]["python"], names)
            if "monitor" in names:
                names["monitor"].flush()
                names["client"].close()
        return messages

    return run_example


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_breaks_nothing(name, sim, run):
    if "tool_use_id" in EXAMPLES[name]["python"]:
        sim.script(*[CALLS_TOOL] * TURNS)
    run(name)
    exchanges = sim.exchanges
    assert len(exchanges) >= TURNS
    assert all((exchange["status"], exchange["verdict"]["stale"]) == (200, []) for exchange in exchanges)
    assert '"signature"' in json.dumps([exchange["request"] for exchange in exchanges])


@pytest.mark.parametrize("name", ["COMPACT_ON_DEMAND", "RESTART_FROM_SUMMARY"])
def test_a_summary_that_fails_replaces_nothing(name, sim, run):
    sim.script({}, {}, *[{"blocks": []}, {}] * (TURNS - 2))
    assert len(run(name)) == 2 * TURNS


def test_a_stream_that_ends_early_is_not_stored(sim, run):
    sim.script({}, {"cut": {"after": 3, "how": "end"}})
    assert len(run("STORE_FINISHED")) == 2 * (TURNS - 1)
