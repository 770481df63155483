import gzip
import json
import os
import subprocess
import sys
import textwrap
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.request import urlopen
from uuid import uuid4

import httpx
from bindwatch.outline.delta import patch_outline

ROOT = Path(__file__).parents[2]
MODEL = "claude-fable-5-1"
BETA = "thinking-binding-controls-2026-08-01"
TOOLS = [{"name": "search", "input_schema": {"type": "object"}}]
CHAT_TOOLS = [{"type": "function", "function": {"name": "search", "parameters": {"type": "object"}}}]
MESSAGE = {"type": "message", "role": "assistant", "model": MODEL, "content": [{"type": "text", "text": "Hello"}]}


def params(**fields):
    return {"model": MODEL, "max_tokens": 1024, "messages": [{"role": "user", "content": "Hi"}]} | fields


def shape(event):
    return [block["type"] for block in event["content"]]


def next_chat_turns(answer):
    """A chat answer, as it was received, and the results of its tool calls."""
    results = [{"role": "tool", "tool_call_id": call["id"], "content": "Found"} for call in answer["tool_calls"]]
    return [answer, *results]


def instant_client(monitor):
    """Each call gives one event, with no network in between."""
    transport = httpx.MockTransport(lambda _: httpx.Response(200, json=MESSAGE))
    client = monitor.instrument(httpx.Client(transport=transport))
    return lambda **fields: client.post("http://127.0.0.1/v1/messages", json=params(**fields))


class Simulator:
    """The simulator in test/python/stage.ts. `front` serves Bedrock, Vertex, /openrouter and /litellm."""

    def __init__(self, stage):
        self.front = stage
        self.url = self._control("reset")

    def configure(self, **settings):
        self._control("configure", settings)

    def script(self, *replies):
        self._control("script", replies)

    @property
    def exchanges(self):
        return self._control("exchanges")

    @property
    def betas(self):
        return [exchange["betas"] for exchange in self.exchanges]

    def _control(self, name, value=None):
        with urlopen(f"{self.front}/{name}", json.dumps(value).encode()) as response:
            return json.load(response)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.answer(self)

    do_CONNECT = do_POST

    def reply(self, status, body=b"", headers=None, length=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        defaults = {"content-type": "application/json", "content-length": length or len(data)}
        for name, value in (defaults | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer = answer
        self.url = f"http://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class KnownOutlines(dict):
    """The server's part in making outlines whole."""

    def take(self, events):
        stored, resend = [], []
        for index, event in enumerate(events):
            if outline := event.get("outline"):
                if name := outline.get("base"):
                    if not (base := self.get((name["id"], name["time"], name["tag"]))):
                        resend.append(index)
                        continue
                    event["outline"] = outline = patch_outline(outline, base)
                self[event["id"], event["time"], outline.pop("tag", None)] = outline
            stored.append(event)
        return stored, resend


class Collector:
    """Takes batches as a Bindwatch server does, unless `fault` gives a status and headers for one.

    It has a key of its own, because an earlier test's monitor may still be retrying the port that it is given.
    """

    def __init__(self):
        self.key = uuid4().hex
        self.batches = []
        self.outlines = KnownOutlines()
        self.requests = []
        self.fault = lambda batch: None

    @property
    def events(self):
        return [event for batch in self.batches for event in batch["events"]]

    def answer(self, request):
        if request.headers["authorization"] != f"Bearer {self.key}":
            return request.reply(401)
        self.requests.append(request)
        batch = json.loads(gzip.decompress(request.body))
        if fault := self.fault(batch):
            return request.reply(*fault)
        batch["events"], resend = self.outlines.take(batch["events"])
        self.batches.append(batch)
        return request.reply(200, {"accepted": len(batch["events"]), "duplicates": 0, "rejected": [], "resend": resend})


def script_environment(collector):
    return os.environ | {
        "PYTHONPATH": os.pathsep.join([str(ROOT / "python"), str(ROOT / "python/tests")]),
        "BINDWATCH_URL": collector.url,
        "BINDWATCH_KEY": collector.key,
    }


def run_script(collector, source, **variables):
    """Runs a short program in which `monitor` is set up, and `call()` makes a call."""
    preamble = (
        "from bindwatch import Monitor\nfrom support import *\nmonitor = Monitor()\ncall = instant_client(monitor)"
    )
    env = script_environment(collector) | variables
    command = [sys.executable, "-W", "ignore", "-c", f"{preamble}\n{textwrap.dedent(source)}"]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
