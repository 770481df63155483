"""The real LiteLLM: the hook behind it, as docs/python.md says, and the hook in front of its chat format."""

import asyncio
import json
from threading import Event

import httpx
import litellm
import pytest
from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler, HTTPHandler
from openai import BadRequestError, OpenAI
from support import BETA, CHAT_TOOLS, MODEL, next_chat_turns, params, shape

BLOCKS = {"blocks": ["thinking", "text", "tool_use"]}
HELLO = [{"role": "user", "content": "Hi"}]
EDIT = [{"role": "system", "content": "New"}]


@pytest.fixture
def request_(sim):
    return {"model": f"anthropic/{MODEL}", "api_base": sim.url, "api_key": "k", "max_tokens": 1024, "messages": HELLO}


def test_litellm_strips_the_beta_that_a_caller_sends(request_, sim):
    litellm.completion(**request_, extra_headers={"anthropic-beta": BETA})
    asyncio.run(litellm.anthropic.messages.acreate(**request_, extra_headers={"anthropic-beta": BETA}))
    assert sim.betas == [[], []]


def test_behind_litellm_each_way_of_calling_gets_the_report(request_, sim, monitor, events, logged):
    async def run():
        client = monitor.instrument(AsyncHTTPHandler())
        await litellm.acompletion(**request_, client=client)
        assert [chunk async for chunk in await litellm.acompletion(**request_, client=client, stream=True)]
        await litellm.anthropic.messages.acreate(**request_, client=client)
        await client.close()

    client = monitor.instrument(HTTPHandler())
    with monitor.labels(account="acme"):
        litellm.completion(**request_, client=client)
        assert list(litellm.completion(**request_, client=client, stream=True))
        asyncio.run(run())
    seen = [(event["account"], event["input_transformations"], event.get("cut_off")) for event in events()]
    assert (seen, sim.betas, logged) == ([("acme", [], None)] * 5, [[BETA]] * 5, [])


@pytest.mark.parametrize("flushes", [False, True])
def test_a_stream_is_whole_though_litellm_never_reads_its_last_event(flushes, request_, sim, serve, monitor, collector):
    whole = httpx.post(f"{sim.url}/v1/messages", json=params(stream=True)).content
    early, _, _ = whole.partition(b"event: message_stop")
    api = serve(lambda request: request.reply(200, early, {"content-type": "text/event-stream"}, len(whole)))
    arrived = Event()
    collector.fault = lambda _: arrived.set()
    client = monitor.instrument(HTTPHandler())
    stream = litellm.completion(**request_ | {"api_base": api.url}, client=client, stream=True)
    assert list(stream)
    assert monitor.flush().sent if flushes else arrived.wait(60)
    monitor.flush()
    assert [(event["stop_reason"], event.get("cut_off")) for event in collector.events] == [("end_turn", None)]


def test_behind_litellm_an_edit_is_reported(request_, sim, monitor, events):
    sim.script(BLOCKS)
    request = request_ | {"tools": CHAT_TOOLS, "client": monitor.instrument(HTTPHandler())}
    turns = next_chat_turns(litellm.completion(**request).choices[0].message.model_dump())
    for history in (HELLO + turns, EDIT + HELLO + turns):
        litellm.completion(**request | {"messages": history})
    reasons = [[entry["reason"] for entry in event["input_transformations"]] for event in events()]
    assert reasons == [[], [], ["prefix_binding_mismatch"]]


@pytest.fixture
def chat(request_, serve, monitor):
    """An `openai` client, and a gateway that writes LiteLLM's answers out as LiteLLM's own server does."""

    def gateway(request):
        body = json.loads(request.body)
        try:
            answer = litellm.completion(**request_ | body | {"model": request_["model"]})
        except litellm.BadRequestError as error:
            return request.reply(400, {"error": {"message": error.message, "code": "400"}})
        headers = {name: value for name, value in answer._hidden_params["additional_headers"].items() if "-" in name}
        if not body.get("stream"):
            return request.reply(200, answer.model_dump(), headers)
        chunks = [chunk.model_dump_json(exclude_none=True, exclude_unset=True) for chunk in answer]
        stream = "".join(f"data: {chunk}\n\n" for chunk in [*chunks, "[DONE]"])
        return request.reply(200, stream.encode(), headers | {"content-type": "text/event-stream"})

    client = monitor.instrument(OpenAI(base_url=serve(gateway).url, api_key="k", max_retries=0))
    return lambda **fields: client.chat.completions.create(**params(tools=CHAT_TOOLS, **fields))


@pytest.mark.parametrize("stream", [False, True])
def test_in_front_of_litellm_a_turn_reads_as_the_api_gave_it(stream, chat, sim, monitor, events):
    sim.script({"blocks": ["thinking", "thinking", "text", "tool_use", "tool_use"]})
    answer = chat(stream=stream, **{"stream_options": {"include_usage": True}} if stream else {})
    if stream:
        list(answer)
    [event], [exchange] = events(), sim.exchanges
    given = exchange["message"]
    assert (shape(event), event["stop_reason"]) == (shape(given), "tool_use")
    assert event["usage"]["output_tokens"] == given["usage"]["output_tokens"]
    assert not any(note.endswith("unsigned") for note in event["outline"]["notes"])


def test_in_front_of_litellm_a_binding_error_is_named(chat, sim, events):
    sim.configure(newAccount=True)
    sim.script(BLOCKS)
    turns = next_chat_turns(chat().choices[0].message.model_dump())
    with pytest.raises(BadRequestError):
        chat(messages=EDIT + HELLO + turns)
    answered, refused = events()
    assert refused["error"] == {"kind": "prefix_binding", "hint": "system_changed"}
    assert refused["outline"]["messages"][1] == answered["outline"]["response"]


def test_hooks_on_both_sides_of_litellm_count_each_call_once(chat, request_, sim, make_monitor, events):
    behind = make_monitor(service="gateway")
    request_["client"] = behind.instrument(HTTPHandler())
    sim.configure(newAccount=True)
    sim.script(BLOCKS)
    turns = next_chat_turns(chat().choices[0].message.model_dump())
    list(chat(stream=True))
    with pytest.raises(BadRequestError):
        chat(messages=EDIT + HELLO + turns)
    behind.flush()
    [in_front] = [event for event in events() if event["service"] == "agent"]
    reported = [event for event in events() if event["service"] == "gateway"]
    *answered, refused = sorted(reported, key=lambda event: event["status"])
    assert (len(answered), in_front["relayed"], in_front["id"]) == (2, True, refused["id"])
