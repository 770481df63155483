import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import UUID

import pytest
from anthropic import AsyncAnthropic
from opentelemetry import trace
from support import TOOLS, instant_client, params


def test_inner_labels_override_outer_ones_until_their_block_ends(monitor, events):
    call = instant_client(monitor)
    with monitor.labels(account=2**64 + 1, user=UUID(int=1)):
        with monitor.labels(account=" " + "😀" * 300, service=""):
            call()
        call()
    call()
    assert [(event.get("account"), event.get("user"), event["service"]) for event in events()] == [
        ("😀" * 200, str(UUID(int=1)), "agent"),
        ("18446744073709551617", str(UUID(int=1)), "agent"),
        (None, None, "agent"),
    ]


def test_each_thread_has_its_own_labels_and_can_be_handed_its_parents(monitor, events):
    call, together = instant_client(monitor), Barrier(8)

    def work(number):
        with monitor.labels(conversation=number):
            together.wait()
            call(thinking={"type": str(number)})

    with ThreadPoolExecutor(8) as pool, monitor.labels(account="acme"):
        list(pool.map(monitor.keep_labels(work), range(8)))
    seen = sorted((event["conversation"], event["thinking"]["type"], event["account"]) for event in events())
    assert seen == [(str(number), str(number), "acme") for number in range(8)]


def test_labels_follow_tasks(sim, monitor, events):
    async def work(client, number):
        with monitor.labels(conversation=number):
            await asyncio.sleep(0)
            return (await client.messages.create(**params())).id, ("acme", str(number))

    async def run():
        async with AsyncAnthropic(base_url=sim.url, api_key="k", middleware=[monitor.middleware]) as client:
            with monitor.labels(account="acme"):
                tasks = [asyncio.create_task(work(client, number)) for number in range(4)]
                later = monitor.keep_labels(work)
            return dict(await asyncio.gather(*tasks, later(client, 4)))

    expected = asyncio.run(run())
    assert {event["id"]: (event["account"], event["conversation"]) for event in events()} == expected


@pytest.mark.parametrize(("stated", "then"), [("interjection", "tool"), ("helper", "helper")])
def test_a_tool_loop_inherits_helper_but_no_interjection(stated, then, sim, client, monitor, events):
    sim.script({"blocks": ["tool_use"]})
    messages = params()["messages"]
    with monitor.labels(trigger=stated):
        content = client.messages.create(**params(tools=TOOLS)).content
        result = {"type": "tool_result", "tool_use_id": content[0].id, "content": "Found"}
        messages += [{"role": "assistant", "content": content}, {"role": "user", "content": [result]}]
        client.messages.create(**params(tools=TOOLS, messages=messages))
    assert [event["trigger"] for event in events()] == [stated, then]


def test_the_trace_is_the_label_or_else_the_active_span_or_else_the_header(client, monitor, events):
    request = params(extra_headers={"traceparent": f"00-{'a' * 32}-{'1' * 16}-01"})
    client.messages.create(**request)
    with trace.use_span(trace.NonRecordingSpan(trace.SpanContext(trace_id=11, span_id=1, is_remote=False))):
        client.messages.create(**request)
        with monitor.labels(trace_id="own"):
            client.messages.create(**request)
    assert [event["trace_id"] for event in events()] == ["a" * 32, "b".zfill(32), "own"]
