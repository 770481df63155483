"""The real LiteLLM breaks, the diagnosis names the cause, and the fix that the dashboard shows ends it."""

from contextlib import suppress
from importlib.metadata import version

import litellm
import pytest
from fixes import causes_of, exports_of
from litellm.llms.custom_httpx.http_handler import HTTPHandler

LITELLM = exports_of("domain/fixes/frameworks/litellm.ts")["LITELLM"]
TURNS = 8
TURN = """
messages.append({"role": "user", "content": question})
history = [{"role": "system", "content": system}, *messages]
%s
answer = litellm.completion(model=model, client=client, tools=tools, messages=history).choices[0].message
messages.append(%s)"""
MISTAKES = {
    "system_rerendered": TURN % ('history.append({"role": "system", "content": context})', "answer.model_dump()"),
    "tool_set_changed": TURN % ("tools = build_tools()", "answer.model_dump()"),
    "rolling_truncation": TURN % ("history[1:] = messages[-5:]", "answer.model_dump()"),
    "thinking_stripped": TURN % ("", '{"role": "assistant", "content": answer.content}'),
}


def tool(name):
    return {"type": "function", "function": {"name": name, "parameters": {"type": "object", "properties": {}}}}


@pytest.fixture
def run(sim, monitor, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_BASE", sim.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    sim.script(*[{"blocks": ["thinking", "text"]}] * 2 * TURNS)
    kept = {
        "litellm": litellm,
        "model": "anthropic/claude-fable-5-2",
        "client": monitor.instrument(HTTPHandler()),
        "system": "You are a support agent.",
        "tools": [tool("search")],
        "messages": [],
        "conversation": {},
    }

    def names(turn):
        return kept | {
            "question": f"Where is order {turn}?",
            "context": f"It is day {turn}.",
            "render_system_prompt": lambda: f"It is day {turn}.",
            "build_tools": lambda: [tool("search"), tool(f"refund_{turn}")],
            "too_long": turn == 5,
        }

    def run_turns(code):
        for turn in range(TURNS):
            exec(code, names(turn))

    return run_turns


def fix_for(cause):
    return next(fix for fix in LITELLM["fixes"] if cause in fix["causes"])


@pytest.mark.parametrize("cause", MISTAKES)
def test_the_mistake_is_named(cause, run, events):
    with suppress(litellm.BadRequestError):
        run(MISTAKES[cause])
    assert causes_of(events()) == {cause}
    assert events()[0]["framework"] == {"name": "litellm", "version": version("litellm")}


@pytest.mark.parametrize("cause", MISTAKES)
def test_the_fix_raises_no_cause(cause, run, sim, events):
    run(fix_for(cause)["code"])
    assert causes_of(events()) == set()
    assert "signature" in str(sim.exchanges[-1]["request"])


def test_every_fix_has_a_mistake_and_names_the_version_that_ran():
    assert [fix_for(cause) for cause in MISTAKES] == LITELLM["fixes"]
    assert LITELLM["version"] == version("litellm")
