import asyncio
from importlib.metadata import version

from anthropic import AsyncAnthropic
from support import params

SDK = {"name": "anthropic", "version": version("anthropic")}


def test_the_sdk_is_named_with_its_version(client, sim, monitor, events):
    async def call():
        async with AsyncAnthropic(base_url=sim.url, api_key="k", middleware=[monitor.middleware]) as client:
            await client.messages.create(**params())

    client.messages.create(**params())
    asyncio.run(call())
    assert [event["framework"] for event in events()] == [SDK, SDK]


def test_an_applications_own_module_is_not_taken_for_a_framework(client, events):
    exec("client.messages.create(**request)", {"__name__": "agents.support", "client": client, "request": params()})
    assert events()[0]["framework"] == SDK
