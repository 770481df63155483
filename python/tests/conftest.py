import os
import subprocess
from contextlib import ExitStack
from weakref import WeakSet

import pytest
from anthropic import Anthropic
from bindwatch import Monitor
from support import ROOT, Collector, Server, Simulator

# No test may use the developer's own settings, or reach for anything outside this machine.
for name in list(os.environ):
    if name.upper().startswith(("BINDWATCH_", "ANTHROPIC_", "AWS_", "OPENAI_")) or name.upper().endswith("_PROXY"):
        del os.environ[name]
os.environ |= {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_MODE": "PRODUCTION",
}


@pytest.fixture(scope="session")
def stage():
    command = ["node", "--import", "tsx", "test/python/stage.ts"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()


@pytest.fixture
def sim(stage):
    return Simulator(stage)


@pytest.fixture
def serve():
    """Starts a server on loopback that gives each request to a function."""
    with ExitStack() as servers:
        yield lambda answer: servers.enter_context(Server(answer))


@pytest.fixture
def collector(serve):
    collector = Collector()
    collector.url = serve(collector.answer).url
    return collector


@pytest.fixture
def logged():
    return []


@pytest.fixture
def make_monitor(collector, logged):
    monitors = WeakSet()

    def make(**options):
        monitor = Monitor(**{"url": collector.url, "key": collector.key, "log": logged.append} | options)
        monitors.add(monitor)
        return monitor

    yield make
    # Events that are left would be sent to whichever server gets the collector's port next.
    collector.fault = lambda _: None
    for monitor in monitors:
        monitor.flush()


@pytest.fixture
def monitor(make_monitor):
    return make_monitor(service="agent")


@pytest.fixture
def events(monitor, collector):
    def flushed():
        monitor.flush()
        return collector.events

    return flushed


@pytest.fixture
def client(sim, monitor):
    with Anthropic(base_url=sim.url, api_key="k", max_retries=0, middleware=[monitor.middleware]) as client:
        yield client
