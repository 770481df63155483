"""The shared cases of test/conformance/rescue, and then each real client against the simulator."""

import asyncio
import json
from copy import deepcopy

import anthropic
import boto3
import httpx
import pytest
from anthropic import Anthropic, AnthropicBedrock, AnthropicVertex, AsyncAnthropic
from botocore.exceptions import ClientError
from support import BETA, ROOT, params

FOLDER = ROOT / "test/conformance/rescue"
PARTS = json.loads((FOLDER / "parts.json").read_bytes())
ALWAYS_COMPARED = ("status", "rescue", "rescue_stripped_blocks", "not_rescued", "count_tokens")
MODEL = "claude-fable-5-2"
SYSTEMS = ("Monday", "Tuesday", "Tuesday", "Tuesday")
USER = {"role": "user", "content": "Go on"}


def resolved(value):
    if isinstance(value, dict):
        return {name: resolved(field) for name, field in value.items()}
    if isinstance(value, list):
        return [resolved(item) for item in value]
    return PARTS[value[1:]] if isinstance(value, str) and value.startswith("@") else value


@pytest.mark.parametrize("case", resolved(json.loads((FOLDER / "cases.json").read_bytes())), ids=lambda c: c["name"])
def test_conformance(case, make_monitor, collector):
    seen, responses = [], []

    def answer(request):
        response = responses[len(seen)]
        seen.append((request.headers.get("anthropic-beta") == BETA, json.loads(request.content)))
        return httpx.Response(response.get("status", 200), content=iter([json.dumps(response["json"]).encode()]))

    monitor = make_monitor(**{"rescue": True} | case.get("options", {}))
    client = monitor.instrument(httpx.Client(base_url="http://127.0.0.1", transport=httpx.MockTransport(answer)))
    for call in case["calls"]:
        attempts, body = call["attempts"], call["body"]
        seen[:], responses[:], collector.batches[:] = [], [attempt["response"] for attempt in attempts], []
        path, written = call.get("path", "/v1/messages"), json.dumps(body, indent=1)
        response = client.post(path, headers=call.get("headers"), content=written)
        assert response.json() == responses[call.get("answer", -1)]["json"]
        monitor.flush()

        assert seen == [(attempt.get("beta", True), body | attempt.get("sent", {})) for attempt in attempts]
        expected = [
            dict.fromkeys(ALWAYS_COMPARED) | {"status": attempt["response"].get("status", 200)} | event
            for attempt in attempts
            if (event := attempt.get("event", {})) is not None
        ]
        events = zip(collector.events, expected, strict=True)
        assert [{name: event.get(name) for name in fields} for event, fields in events] == expected


@pytest.fixture
def monitor(make_monitor, monkeypatch):
    monkeypatch.setenv("BINDWATCH_RESCUE", "1")
    return make_monitor()


def talk(client, stream=False):
    messages = []
    for system in SYSTEMS:
        messages.append(USER)
        request = params(model=MODEL, system=system, messages=messages)
        before = deepcopy(request)
        if stream:
            with client.messages.stream(**request) as events:
                message = events.get_final_message()
        else:
            message = client.messages.create(**request)
        assert request == before
        messages.append({"role": "assistant", "content": message.content})


def through_middleware(sim, monitor):
    talk(Anthropic(base_url=sim.url, api_key="k", middleware=[monitor.middleware]))


def through_a_stream(sim, monitor):
    talk(Anthropic(base_url=sim.url, api_key="k", middleware=[monitor.middleware]), stream=True)


def through_one_connection(sim, monitor):
    http = monitor.instrument(
        anthropic.DefaultHttpxClient(limits=type(anthropic.DEFAULT_CONNECTION_LIMITS)(max_connections=1))
    )
    talk(Anthropic(base_url=sim.url, api_key="k", http_client=http, timeout=30), stream=True)


def through_bedrocks_class(sim, monitor):
    keys = {"aws_region": "us-east-1", "aws_access_key": "id", "aws_secret_key": "secret"}
    talk(AnthropicBedrock(**keys, base_url=sim.front, middleware=[monitor.middleware]), stream=True)


def through_vertex(sim, monitor):
    keys = {"region": "us-east5", "project_id": "p", "access_token": "t"}
    talk(AnthropicVertex(**keys, base_url=sim.front, middleware=[monitor.middleware]))


def through_asyncio(sim, monitor):
    async def run():
        messages = []
        async with AsyncAnthropic(base_url=sim.url, api_key="k", middleware=[monitor.middleware]) as client:
            for system in SYSTEMS:
                messages.append(USER)
                async with client.messages.stream(**params(model=MODEL, system=system, messages=messages)) as stream:
                    messages.append({"role": "assistant", "content": (await stream.get_final_message()).content})

    asyncio.run(run())


def converser(sim, monitor):
    session = boto3.Session("id", "secret", region_name="us-east-1")
    client, messages = monitor.instrument(session.client("bedrock-runtime", endpoint_url=sim.front)), []

    def say(system):
        asked = [*messages, {"role": "user", "content": [{"text": "Go on"}]}]
        answer = client.converse(modelId=f"us.anthropic.{MODEL}", system=[{"text": system}], messages=asked)
        messages[:] = [*asked, answer["output"]["message"]]

    return say


def through_converse(sim, monitor):
    say = converser(sim, monitor)
    for system in SYSTEMS:
        say(system)


WAYS = [value for name, value in list(globals().items()) if name.startswith("through_")]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("rescue", ["drop_block", "stripped"])
def test_a_conversation_pays_one_refusal(way, rescue, sim, make_monitor, collector, logged):
    monitor = make_monitor(rescue=True, reporting_beta=rescue == "drop_block")
    way(sim, monitor)
    monitor.flush()
    events = collector.events
    assert [exchange["status"] for exchange in sim.exchanges] == [200, 400, 200, 200, 200]
    assert [event.get("rescue") for event in events] == [None, None, rescue, rescue, rescue]
    # The retry is reported as the application made it, and only the block from before the edit is lost.
    assert (events[2]["outline"]["messages"], events[2].get("thinking")) == (events[1]["outline"]["messages"], None)
    assert (events[4].get("rescue_stripped_blocks") or len(events[4]["input_transformations"])) == 1
    assert events[1]["time"] < events[2]["time"]
    assert len(logged) == 1


def test_boto_raises_the_first_error_where_drop_block_is_refused(sim, monitor):
    say = converser(sim, monitor)
    say("Monday")
    sim.configure(beta="stripped", errorStyle="flat")
    with pytest.raises(ClientError, match="bound to a different conversation"):
        say("Tuesday")
    say("Tuesday")
    assert [exchange["status"] for exchange in sim.exchanges] == [200, 400, 400, 200]


def test_later_middleware_still_changes_a_stripped_request(sim, client, monitor):
    def redact(request, call_next):
        messages = [*request.json["messages"][:-1], {"role": "user", "content": "Redacted"}]
        return call_next(request.copy(body=request.json | {"messages": messages}))

    damaged = {
        "role": "assistant",
        "content": [{"type": "thinking", "thinking": "", "signature": "x"}, {"type": "text", "text": "Hi"}],
    }
    client.with_options(middleware=[monitor.middleware, redact]).messages.create(
        **params(messages=[USER, damaged, USER])
    )
    assert sim.exchanges[-1]["request"]["messages"][-1]["content"] == "Redacted"


def test_a_refused_count_is_an_event_and_is_mended(sim, client, events):
    content = client.messages.create(**params(model=MODEL, system="Monday", messages=[USER])).content
    messages = [USER, {"role": "assistant", "content": content}, USER]
    assert client.messages.count_tokens(model=MODEL, system="Tuesday", messages=messages).input_tokens > 0
    assert [(event["status"], event.get("count_tokens")) for event in events()] == [(200, None), (400, True)]


@pytest.mark.parametrize("form", ["converse", "invokeModel"])
@pytest.mark.parametrize("rescue", ["drop_block", "stripped"])
def test_bedrocks_count_is_refused_once_and_only_that_is_reported(form, rescue, sim, make_monitor, collector):
    monitor = make_monitor(rescue=True, reporting_beta=rescue == "drop_block")
    session = boto3.Session("id", "secret", region_name="us-east-1")
    client, model = monitor.instrument(session.client("bedrock-runtime", endpoint_url=sim.front)), f"anthropic.{MODEL}"
    user = {"role": "user", "content": [{"text": "Grüße }"}]}
    answer = client.converse(modelId=model, system=[{"text": "Monday"}], messages=[user])["output"]["message"]
    (made,) = sim.exchanges
    asked = made["request"]["messages"]
    messages = [*asked, {"role": "assistant", "content": made["message"]["content"]}, *asked]

    for system in ("Monday", "Tuesday", "Tuesday"):
        forms = {
            "converse": {"system": [{"text": system}], "messages": [user, answer, user]},
            "invokeModel": {"body": json.dumps({"max_tokens": 1024, "system": system, "messages": messages})},
        }
        assert client.count_tokens(modelId=model, input={form: forms[form]})["inputTokens"] > 0
    monitor.flush()
    exchanges = sim.exchanges
    assert [exchange["status"] for exchange in exchanges] == [200, 200, 400, 200, 200]
    assert (exchanges[1]["betas"], "drop_block" in str(exchanges[-1]["request"])) == ([], rescue == "drop_block")
    answered, refused = collector.events
    assert (refused["count_tokens"], refused["error"]["kind"], refused["model"]) == (True, "prefix_binding", model)
    assert refused["outline"]["messages"][1] == answered["outline"]["response"]
