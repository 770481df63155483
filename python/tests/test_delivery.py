import gc
import json
import ssl
import subprocess
import threading

import pytest
from bindwatch import FlushResult
from bindwatch.delivery.backoff import Backoff
from support import Collector, instant_client, run_script

HISTORY = [{"role": role, "content": f"Turn {turn}"} for turn in range(60) for role in ("user", "assistant")]


def test_events_leave_without_a_flush(monitor, collector):
    arrived = threading.Event()
    collector.fault = lambda _: arrived.set()
    instant_client(monitor)()
    assert arrived.wait(60)
    assert (collector.requests[0].path, collector.requests[0].headers["authorization"]) == (
        "/api/v1/events",
        f"Bearer {collector.key}",
    )


def test_a_monitor_left_from_another_test_adds_nothing_to_the_collector_that_now_has_its_port(make_monitor, collector):
    monitor = make_monitor(key=Collector().key)
    instant_client(monitor)()
    assert (monitor.flush(), collector.requests) == (FlushResult(dropped=1), [])


def test_an_outage_is_waited_out(make_monitor, collector):
    monitor = make_monitor(flush_timeout=0.3)
    collector.fault = lambda _: (503,)
    instant_client(monitor)()
    assert monitor.flush() == FlushResult(queued=1)
    collector.fault = lambda _: None
    while (result := monitor.flush()).queued:
        pass
    assert (result, len(collector.events)) == (FlushResult(sent=1), 1)


def test_retry_after_is_honoured_even_in_a_flush(make_monitor, collector):
    monitor = make_monitor(flush_timeout=1.5)
    collector.fault = lambda _: (429, b"", {"retry-after": 300})
    instant_client(monitor)()
    assert (monitor.flush().queued, len(collector.requests)) == (1, 1)


def test_only_what_is_new_is_sent_until_the_server_has_lost_the_rest(monitor, collector):
    call, sent = instant_client(monitor), []
    collector.fault = lambda batch: sent.extend(len(event["outline"]["messages"]) for event in batch["events"])
    for length in (101, 103, 105):
        call(messages=HISTORY[:length])
        monitor.flush()
        if length == 103:
            collector.outlines.clear()
    assert (sent, monitor.flush()) == ([101, 3, 3, 105], FlushResult(sent=3))
    assert [len(event["outline"]["messages"]) for event in collector.events] == [101, 103, 105]


def test_a_full_queue_sheds_outlines_and_then_events_and_reports_both(make_monitor, collector):
    monitor = make_monitor(max_queue_bytes=20_000, service="agent")
    collector.fault = lambda _: (503,)
    call = instant_client(monitor)
    for _ in range(200):
        call(messages=HISTORY)
    monitor._hook.recorders.flush(0)
    collector.fault = lambda _: None
    result = monitor.flush()
    losses = {
        "queue_full": 200 - result.sent,
        "outline_shed": sum("outline" not in event for event in collector.events),
    }
    sender = collector.batches[-1]["sender"]
    assert (sender["service"], sender["losses"], result.dropped) == ("agent", losses, sum(losses.values()))


def test_the_server_is_tried_sooner_as_the_queue_fills():
    backoff = Backoff()
    for _ in range(2_000):
        backoff.fail(0)
    empty, half, full = map(backoff.next_try, (0, 0.5, 1))
    assert empty - 10 > half > full


def test_a_413_halves_the_batch_and_then_sheds_the_outline(monitor, collector):
    collector.fault = lambda batch: (413,) if len(json.dumps(batch)) > 1_000 else None
    call = instant_client(monitor)
    for _ in range(4):
        call(messages=HISTORY)
    assert monitor.flush() == FlushResult(sent=4, dropped=4)


@pytest.mark.parametrize(
    ("fault", "reason", "tries"),
    [
        ((401,), "unauthorized", 1),
        ((403,), "unauthorized", 1),
        ((500,), "undelivered", 4),
        ((200, b"<html>"), "refused", 1),
        ((307, b"", {"location": "/elsewhere"}), "refused", 1),
    ],
)
def test_a_batch_that_cannot_be_delivered_is_counted(fault, reason, tries, monitor, collector, logged):
    call = instant_client(monitor)
    collector.fault = lambda _: fault
    call()
    assert (monitor.flush(), len(collector.requests)) == (FlushResult(dropped=1), tries)
    assert "calls are not affected" in logged[-1]
    assert ("mistyped" in logged[-1], "ingest scope" in logged[-1]) == (fault == (401,), fault == (403,))
    collector.fault = lambda _: None
    call()
    assert monitor.flush() == FlushResult(sent=1, dropped=1)
    assert collector.batches[-1]["sender"]["losses"] == {reason: 1}


def test_https_proxy_is_honoured(serve, collector, make_monitor, monkeypatch, tmp_path):
    host, pem = "bindwatch.test", tmp_path / "server.pem"
    options = ["-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={host}", "-addext", f"subjectAltName=DNS:{host}"]
    subprocess.run(["openssl", "req", "-x509", *options, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    tunnels = []

    def proxy(request):
        """Plays the far end of the tunnel itself."""
        if request.command != "CONNECT":
            return collector.answer(request)
        tunnels.append(request.path)
        request.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with tls.wrap_socket(request.connection.dup(), server_side=True) as inner:
            return type(request)(inner, request.client_address, request.server)

    monitor = make_monitor(url=f"https://{host}")
    call = instant_client(monitor)
    monkeypatch.setenv("HTTPS_PROXY", serve(proxy).url)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    call()
    assert (monitor.flush().sent, tunnels) == (1, [f"{host}:443"])


def test_loopback_is_never_sent_to_a_proxy(serve, monitor, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", serve(lambda request: request.reply(403)).url)
    instant_client(monitor)()
    assert monitor.flush().sent == 1


def test_a_monitor_that_was_let_go_does_not_hold_up_the_exit(collector):
    source = """
        import gc, bindwatch.hook.recorder
        bindwatch.hook.recorder._READING_TIMEOUT_SECONDS = 3600
        call()
        del call, monitor
        gc.collect()
    """
    assert (run_script(collector, source).stderr, len(collector.events)) == ("", 1)


def test_a_monitor_that_is_let_go_delivers_and_ends_its_threads(make_monitor, collector):
    before = set(threading.enumerate())
    instant_client(make_monitor())()
    started = set(threading.enumerate()) - before
    gc.collect()
    for thread in started:
        thread.join(60)
    assert ([thread.is_alive() for thread in started], len(collector.events)) == ([False, False], 1)
