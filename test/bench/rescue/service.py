"""Calls through the hook, with and without rescue. It reads its task as JSON, and prints what it measured."""

import json
import sys
import time
from itertools import count

import httpx
from bindwatch import Monitor

CALLS_A_TURN = 20

task = json.load(sys.stdin)
answer = json.dumps(task["answer"]).encode()
serials, refusals = count(), []


def api(request):
    if "stale" not in request.headers or request.content.rfind(b"drop_block") >= 0:
        return httpx.Response(200, content=answer)
    refusals.append(1)
    return httpx.Response(400, json=task["refusal"])


off, on = (Monitor(url=task["url"], key="a-key", log=lambda _: None, rescue=rescue) for rescue in (False, True))


def cpu_ms(monitor, name):
    request, client = task[name], httpx.Client(transport=httpx.MockTransport(api), headers={name: "yes"})
    if monitor:
        monitor.instrument(client)
    turns = [{"role": "user", "content": f"Turn {next(serials)}"} for _ in range(CALLS_A_TURN)]
    bodies = [json.dumps(request | {"messages": [*request["messages"], turn]}).encode() for turn in turns]
    start = time.process_time()
    for body in bodies:
        client.post(f"{task['url']}/v1/messages", content=body)
    if monitor:
        monitor.flush()
    return (time.process_time() - start) * 1000


def measure_round():
    """The kinds of call take turns, so that each meets the same noise."""
    spent = {"off": 0.0, "healthy": 0.0, "mended": cpu_ms(on, "stale") / CALLS_A_TURN}
    for turn in range(task["calls"] // CALLS_A_TURN):
        without = cpu_ms(None, "healthy")
        for name, monitor in [("off", off), ("healthy", on)][:: 1 if turn % 2 else -1]:
            spent[name] += (cpu_ms(monitor, "healthy") - without) / task["calls"]
    return spent


rounds = [measure_round() for _ in range(task["rounds"] + 1)]
print(json.dumps({"rounds": rounds[1:], "refusals": len(refusals)}))
