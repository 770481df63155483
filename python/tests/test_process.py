import signal
import socket
import subprocess
import sys
import threading
from urllib.request import urlopen

import pytest
from support import ROOT, run_script, script_environment


def conversations(collector):
    return sorted(event.get("conversation") for event in collector.events)


def test_it_needs_only_the_standard_library():
    source = "import bindwatch; print(bindwatch.Monitor(debug=True).flush())"
    result = subprocess.run([sys.executable, "-S", "-c", source], cwd=ROOT / "python", capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("FlushResult(sent=0, dropped=0, queued=0)\n", "")


def test_exit_delivers_what_is_left_and_open_streams_too(sim, collector):
    sim.script({"pause": {"after": 2}})
    source = f"""
        from anthropic import Anthropic
        call()
        client = Anthropic(base_url="{sim.url}", api_key="k", middleware=[monitor.middleware])
        stream = client.messages.create(**params(stream=True))
        next(stream)
    """
    result = run_script(collector, source)
    assert (result.returncode, result.stderr) == (0, "")
    assert [event.get("cut_off") for event in collector.events] == [None, True]


def test_a_server_that_is_down_does_not_keep_the_process_alive(collector):
    collector.fault = lambda _: (503,)
    result = run_script(collector, "call()")
    assert result.returncode == 0
    assert "took nothing before exit; events lost: 1" in result.stderr


def test_at_exit_no_monitor_waits_for_its_turn(collector):
    both_sent = threading.Barrier(2)

    def answer_only_together(_):
        both_sent.wait(60)

    collector.fault = answer_only_together
    source = """
        import bindwatch.delivery.outbox, bindwatch.hook.process
        bindwatch.delivery.outbox._GATHER_SECONDS = bindwatch.hook.process._EXIT_TIMEOUT_SECONDS = 3600
        second_call = instant_client(Monitor())
        call()
        second_call()
    """
    result = run_script(collector, source)
    assert (result.stderr, len(collector.requests), len(collector.events)) == ("", 2, 2)


def test_a_forked_child_reports_its_own_calls_and_not_its_parents(collector):
    source = """
        with monitor.labels(conversation="before"):
            call()
        for name in ("child", None):
            if os.fork() == 0:
                if name:
                    with monitor.labels(conversation=name):
                        call()
                sys.exit()
            os.wait()
        with monitor.labels(conversation="after"):
            call()
    """
    result = run_script(collector, source)
    assert (result.stderr, conversations(collector)) == ("", ["after", "before", "child"])


def test_a_multiprocessing_worker_delivers_before_it_ends(collector):
    source = """
        import multiprocessing
        with monitor.labels(conversation="each"):
            call()
            worker = multiprocessing.get_context("fork").Process(target=call)
            worker.start()
            worker.join()
    """
    result = run_script(collector, source)
    assert (result.stderr, conversations(collector)) == ("", ["each", "each"])


FIVE_CALLS = "import signal, subprocess, time\nfor _ in range(5): call()\n"
FROM_OUTSIDE = "subprocess.run(['sh', '-c', f'kill {os.getpid()}'])\n"
SEND_AGAIN = "lambda number, _: (signal.signal(number, signal.SIG_DFL), os.kill(os.getpid(), number))"


@pytest.mark.parametrize(
    ("ending", "exit_code"),
    [
        ("raise ValueError", 1),
        ("os._exit(7)", 7),
        (f"{FROM_OUTSIDE}time.sleep(100)", -signal.SIGTERM),
        (f"{FROM_OUTSIDE}sys.exit(0)", -signal.SIGTERM),
        ("signal.raise_signal(signal.SIGTERM)\nprint('survived', flush=True)", -signal.SIGTERM),
        (f"signal.signal(signal.SIGTERM, lambda *_: os._exit(7))\n{FROM_OUTSIDE}time.sleep(100)", 7),
        (f"signal.signal(signal.SIGTERM, {SEND_AGAIN})\n{FROM_OUTSIDE}time.sleep(100)", -signal.SIGTERM),
        (f"signal.signal(signal.SIGTERM, signal.SIG_IGN)\nmonitor.flush_on_sigterm()\n{FROM_OUTSIDE}sys.exit(9)", 9),
        ("sys.exit(signal.getsignal(signal.SIGTERM) != signal.SIG_DFL)", 0),
    ],
)
def test_every_ending_delivers_and_is_otherwise_unchanged(ending, exit_code, collector):
    result = run_script(collector, FIVE_CALLS + ending)
    assert (result.returncode, result.stdout, len(collector.events)) == (exit_code, "", 5)


REGISTER = "faulthandler.register(signal.SIGTERM)\n"
SEND_ITSELF = "os.kill(os.getpid(), signal.SIGTERM)\n"


@pytest.mark.parametrize(
    ("source", "exit_code"),
    [
        (f"{REGISTER}call()\n{FROM_OUTSIDE}", 0),
        (f"call()\n{REGISTER}call()\n{SEND_ITSELF}", 0),
        (f"call()\n{REGISTER}if os.fork() == 0:\n    call()\n    {SEND_ITSELF}else:\n    os.wait()", 0),
        (f"faulthandler.register(signal.SIGTERM, chain=True)\ncall()\n{SEND_ITSELF}", -signal.SIGTERM),
        (
            "call()\nsignal.signal(signal.SIGTERM, lambda *_: sys.exit(7))\n"
            f"faulthandler.register(signal.SIGTERM, chain=True)\n{SEND_ITSELF}",
            7,
        ),
    ],
)
def test_the_applications_faulthandler_keeps_sigterm(source, exit_code, collector):
    result = run_script(collector, f"import faulthandler, signal, subprocess\n{source}")
    assert (result.returncode, result.stderr.count("Current thread")) == (exit_code, 1)
    assert len(collector.events) == source.count("call()")


def test_sigterm_delivers_again_once_the_application_has_unregistered(collector):
    source = f"import faulthandler, signal\n{REGISTER}call()\nfaulthandler.unregister(signal.SIGTERM)\n{FIVE_CALLS}"
    result = run_script(collector, f"{source}{FROM_OUTSIDE}time.sleep(100)")
    assert (result.returncode, result.stderr, len(collector.events)) == (-signal.SIGTERM, "", 6)


def test_sigterm_ends_a_process_whose_server_is_down(collector):
    collector.fault = lambda _: (503,)
    result = run_script(collector, f"{FIVE_CALLS}{FROM_OUTSIDE}time.sleep(100)")
    assert (result.returncode, result.stderr.count("events lost: 5")) == (-signal.SIGTERM, 1)


def test_sigterm_delivers_for_a_monitor_that_the_main_thread_never_saw(collector):
    source = f"""
        import subprocess, threading, time
        thread = threading.Thread(target=lambda: instant_client(Monitor())())
        thread.start()
        thread.join()
        {FROM_OUTSIDE}
        time.sleep(100)
    """
    assert (run_script(collector, source).returncode, len(collector.events)) == (-signal.SIGTERM, 1)


def test_a_pool_delivers_and_ending_a_child_spares_its_parent(collector):
    source = """
        import multiprocessing, time
        def work(_):
            call()
        call()
        fork = multiprocessing.get_context("fork")
        with fork.Pool(2) as pool:
            pool.map(work, range(5))
        for _ in range(20):
            child = fork.Process(target=time.sleep, args=[100])
            child.start()
            child.terminate()
            child.join()
            assert child.exitcode == -15
    """
    result = run_script(collector, source)
    assert (result.returncode, result.stderr, len(collector.events)) == (0, "", 6)


@pytest.mark.parametrize(
    ("server", "exit_code"),
    [
        ("uvicorn web_app:asgi --lifespan off --fd {fd}", -signal.SIGTERM),
        ("gunicorn web_app:wsgi --workers 2 --preload --bind fd://{fd}", 0),
        ("gunicorn web_app:asgi --worker-class uvicorn.workers.UvicornWorker --bind fd://{fd}", 0),
    ],
)
def test_a_web_server_that_is_stopped_delivers_every_call(server, exit_code, collector, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", *server.format(fd=listener.fileno()).split()]
        env = script_environment(collector) | {"HOME": str(tmp_path)}
        with subprocess.Popen(command, env=env, cwd=tmp_path, pass_fds=[listener.fileno()]) as process:
            try:
                for _ in range(20):
                    urlopen(f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=100).close()
            finally:
                process.terminate()
    assert (process.returncode, len(collector.events)) == (exit_code, 20)
