import asyncio
import gc
import gzip
import json
from functools import partial
from threading import Event

import anthropic
import pytest
from anthropic import Anthropic, AsyncAnthropic, Middleware
from support import BETA, MESSAGE, MODEL, TOOLS, params, shape

BLOCKS = {"blocks": ["thinking", "text", "tool_use"]}


def connect(kind, url, monitor, **options):
    return kind(**{"base_url": url, "api_key": "k", "max_retries": 0, "middleware": [monitor.middleware]} | options)


def through_helper(client):
    with client.messages.stream(**params(tools=TOOLS)) as stream:
        return stream.get_final_message().id


def through_streaming_response(client):
    with client.messages.with_streaming_response.create(**params(tools=TOOLS)) as response:
        return response.parse().id


WAYS = {
    "plain": lambda client: client.messages.create(**params(tools=TOOLS)).id,
    "beta": lambda client: client.beta.messages.create(**params(tools=TOOLS)).id,
    "stream": lambda client: [*client.messages.create(**params(tools=TOOLS, stream=True))][0].message.id,  # noqa: RUF015
    "helper": through_helper,
    "raw": lambda client: client.messages.with_raw_response.create(**params(tools=TOOLS)).parse().id,
    "streaming response": through_streaming_response,
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_calling_gives_one_event(way, sim, client, events, logged):
    sim.script(BLOCKS)
    message_id = WAYS[way](client)
    [event] = events()
    assert shape(event) == BLOCKS["blocks"]
    assert (event["id"], event["model"], event["status"]) == (message_id, MODEL, 200)
    assert (event["service"], event["account"], event["route"]) == ("agent", "org-simulated", sim.url[7:])
    assert (event["reporting_beta"], event["input_transformations"]) == ("sent", [])
    assert 0 <= event["first_byte_ms"] <= event["duration_ms"]
    assert "cut_off" not in event
    assert logged == []


def test_async_client_plain_and_streamed(sim, monitor, events):
    async def run():
        async with connect(AsyncAnthropic, sim.url, monitor) as client:
            plain = await client.messages.create(**params(tools=TOOLS))
            async with client.messages.stream(**params(tools=TOOLS)) as stream:
                return plain.id, (await stream.get_final_message()).id

    sim.script(BLOCKS, BLOCKS)
    ids = asyncio.run(run())
    assert [(event["id"], shape(event)) for event in events()] == [(each, BLOCKS["blocks"]) for each in ids]
    assert sim.betas == [[BETA], [BETA]]


def test_the_request_differs_only_by_the_beta(sim, client):
    request = params(extra_headers={"x-own": "1"}, extra_body={"metadata": {"user_id": "u"}})
    client.messages.create(**request)
    client.with_options(middleware=[lambda request, call_next: call_next(request)]).messages.create(**request)
    hooked, bare = sim.exchanges
    assert hooked["request"] == bare["request"]
    assert hooked["request_headers"] == bare["request_headers"] | {"anthropic-beta": BETA}


def test_a_history_changed_after_the_call_is_reported_as_it_was_sent(client, events):
    request = params()
    with client.messages.create(**request, stream=True) as stream:
        request["messages"].append({"role": "assistant", "content": "Later"})
        list(stream)
    assert len(events()[0]["outline"]["messages"]) == 1


def test_each_retry_is_an_event(sim, client, events):
    sim.script({"status": 529, "headers": {"retry-after-ms": "1"}}, {"disconnect": True})
    client.with_options(max_retries=2).messages.create(**params())
    assert [(event["status"], "outline" in event) for event in events()] == [(529, True), (0, True), (200, True)]


@pytest.mark.parametrize("stream", [False, True])
def test_a_binding_400_reaches_the_caller_whole(stream, sim, client, events):
    sim.configure(newAccount=True)
    first = client.messages.create(**params(system="One"))
    turns = [{"role": "assistant", "content": first.content}, {"role": "user", "content": "More"}]
    with pytest.raises(anthropic.BadRequestError, match="bound to a different conversation"):
        client.messages.create(**params(system="Two", messages=params()["messages"] + turns, stream=stream))
    answered, refused = events()
    assert refused["error"] == {"kind": "prefix_binding", "hint": "system_changed"}
    assert refused["outline"]["messages"][1] == answered["outline"]["response"]


def test_chunks_are_not_held_back_and_closing_cuts_the_call_off(sim, client, events):
    sim.script({"pause": {"after": 2}})
    with client.messages.create(**params(stream=True)) as stream:
        assert next(stream).type == "message_start"
        assert events() == []
    assert [(event["status"], event["cut_off"]) for event in events()] == [(200, True)]


@pytest.mark.parametrize("how", ["reset", "error"])
def test_a_broken_stream_raises_what_it_would_without_the_hook(how, sim, client, events):
    raised = []
    for each in (client, client.with_options(middleware=[])):
        sim.script({"cut": {"after": 3, "how": how}})
        with pytest.raises(Exception, match=r".") as caught:
            list(each.messages.create(**params(stream=True)))
        raised.append(caught.type)
    assert raised[0] is raised[1]
    assert [event["cut_off"] for event in events()] == [True]


def test_an_abandoned_stream_is_reported_when_it_is_collected(sim, client, events):
    sim.script({"pause": {"after": 2}})
    next(client.messages.create(**params(stream=True)))
    gc.collect()
    assert [event["cut_off"] for event in events()] == [True]


def test_a_stream_is_reported_at_its_last_event_though_it_is_kept_open(client, events):
    stream = client.messages.create(**params(stream=True))
    while next(stream).type != "message_stop":
        pass
    assert [event.get("cut_off") for event in events()] == [None]


def test_an_answer_that_is_never_read_is_a_loss_and_not_a_failure(client, monitor, events):
    client.messages.create(**params(stream=True)).close()
    assert (events(), monitor.flush().dropped) == ([], 1)


def test_cancelling_a_task_is_kept_and_reported(serve, monitor, events):
    arrived, released = Event(), Event()
    server = serve(lambda _: (arrived.set(), released.wait()))

    async def run():
        task = asyncio.create_task(connect(AsyncAnthropic, server.url, monitor).messages.create(**params()))
        await asyncio.to_thread(arrived.wait)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(run())
    released.set()
    assert [(event["status"], event["model"], event["route"]) for event in events()] == [(0, MODEL, server.url[7:])]


@pytest.mark.parametrize("status", [429, 529])
def test_an_error_that_is_no_refusal_is_retried_without_waiting_for_its_body(status, serve, monitor, events):
    released = Event()
    statuses = [status, 200]

    def answer(request):
        if statuses.pop(0) == 200:
            return request.reply(200, MESSAGE)
        request.reply(status, b"{", {"retry-after-ms": 1}, length=100)
        return released.wait()

    client = connect(Anthropic, serve(answer).url, monitor, max_retries=1, timeout=None)
    with client.messages.with_streaming_response.create(**params()) as response:
        response.read()
    released.set()
    assert [event["status"] for event in events()] == [status, 200]


def test_a_compressed_stream_is_read(serve, monitor, events):
    sent = [{"type": "message_start", "message": MESSAGE}, {"type": "message_stop"}]
    body = gzip.compress("".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in sent).encode())
    server = serve(lambda request: request.reply(200, body, {"content-encoding": "gzip"}))
    stream = connect(Anthropic, server.url, monitor).messages.create(**params(stream=True))
    assert len(list(stream)) == 2
    assert stream.response.elapsed.total_seconds() > 0
    assert [shape(event) for event in events()] == [["text"]]


def test_other_routes_pass_untouched(sim, client, events, collector):
    client.messages.count_tokens(model=MODEL, messages=params()["messages"])
    with pytest.raises(anthropic.NotFoundError):
        client.messages.batches.create(requests=[])
    assert (events(), sim.betas) == ([], [[], []])
    assert collector.batches[0]["sender"]["unmonitored"] == 1


def test_a_client_hooked_in_several_ways_counts_once(client, monitor, events):
    twice = client.with_options(middleware=[monitor.middleware, monitor.middleware])
    monitor.instrument(monitor.instrument(twice)).messages.create(**params())
    assert len(events()) == 1


def test_later_middleware_may_answer_by_itself(client, events, logged):
    cached = client.with_middleware(lambda request, call_next: "cached")
    assert cached.messages.create(**params()) == "cached"
    assert (events(), logged) == ([], [])


def test_failing_options_do_not_fail_a_call(sim, make_monitor, collector, tmp_path):
    monitor = make_monitor(now=lambda: 1 / 0, log=lambda _: 1 / 0, capture_file=tmp_path, debug=True)
    assert connect(Anthropic, sim.url, monitor).messages.create(**params()).content
    assert monitor.flush().sent == 1


def test_without_a_server_it_warns_once_and_changes_nothing(sim, make_monitor, logged):
    connect(Anthropic, sim.url, make_monitor(url="")).messages.create(**params())
    assert logged == ["bindwatch: there is no url option and no BINDWATCH_URL, so no calls are reported"]
    assert sim.betas == [[]]


def test_a_client_that_cannot_be_seen_into_is_reported_and_keeps_its_own_betas(sim, monitor, events, logged):
    class Hiding(Middleware):
        def handle(self, request, call_next):
            return monitor.middleware.handle(request, partial(call_next))

    client = Anthropic(base_url=sim.url, api_key="k", default_headers={"anthropic-beta": "own"}, middleware=[Hiding()])
    for _ in range(2):
        client.messages.create(**params())
    assert (sim.betas, len(events())) == ([["own"]] * 2, 2)
    assert [BETA in line for line in logged] == [True]
