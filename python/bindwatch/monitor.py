import inspect
import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from .delivery.outbox import FlushResult
from .delivery.server import find_server
from .event import Trigger
from .hook.boto import instrument_bedrock_client, is_bedrock_client
from .hook.labels import Label, label_texts
from .hook.transport import http_client_of, instrument_http_client
from .hook.watch import Hook
from .log import Log
from .options import Options, Privacy

if TYPE_CHECKING:
    from anthropic import Middleware

Client = TypeVar("Client")
Result = TypeVar("Result")
Parameters = ParamSpec("Parameters")


def _setting(given: str | None, variable: str) -> str:
    return os.environ.get(variable, "") if given is None else str(given)


class Monitor:
    """Reports each attempt to create a message. It raises no error of its own into a call. Make one for the process.

    Args:
        url: The Bindwatch server. Defaults to `BINDWATCH_URL`.
        key: A key with the `ingest` scope. Defaults to `BINDWATCH_KEY`.
        account, service, release, environment, route, conversation: The default labels of every call.
        reporting_beta: `False` leaves every request as it is. The API then reports nothing unless you send the beta.
        rescue: Sends a request that the API refuses over its thinking once more, mended, and mends that conversation's
            later requests. The model then goes without that thinking. Defaults to whether `BINDWATCH_RESCUE` is 1.
        outline: `False` sends no history outline, and so gives up the diagnosis.
        tool_names: `False` withholds the names of tools.
        digest_secret: Keys the outline's digests; all senders need the same. Defaults to `BINDWATCH_DIGEST_SECRET`.
        capture_file: Appends each attempt, with its prompt and output, to this local file, for `bindwatch check`.
        debug: Logs every batch exactly as it is sent. Without a server, logs what would be sent.
        log: Takes warnings and debug output. Defaults to warnings of the logger `bindwatch`.
        max_queue_bytes: The most that undelivered events may occupy.
        flush_timeout: How many seconds `flush` waits for a server that takes nothing.
        now: The clock that stamps calls, in Unix seconds.
    """

    def __init__(
        self,
        *,
        url: str | None = None,
        key: str | None = None,
        account: Label = None,
        service: Label = None,
        release: Label = None,
        environment: Label = None,
        route: Label = None,
        conversation: Label = None,
        reporting_beta: bool = True,
        rescue: bool | None = None,
        outline: bool = True,
        tool_names: bool = True,
        digest_secret: str | None = None,
        capture_file: str | os.PathLike[str] | None = None,
        debug: bool = False,
        log: Callable[[str], object] | None = None,
        max_queue_bytes: int = 32 * 1024 * 1024,
        flush_timeout: float = 10,
        now: Callable[[], float] = time.time,
    ) -> None:
        labels = dict(
            account=account,
            service=service,
            release=release,
            environment=environment,
            route=route,
            conversation=conversation,
        )
        privacy = Privacy(outline, _setting(digest_secret, "BINDWATCH_DIGEST_SECRET"), tool_names)
        self._options = Options(label_texts(labels), privacy, capture_file, debug, max_queue_bytes, flush_timeout, now)
        output = Log(log)
        url = _setting(url, "BINDWATCH_URL").strip()
        server = None
        try:
            server = find_server(url, _setting(key, "BINDWATCH_KEY").strip())
        except ValueError as why:
            # A service that is missing its settings must still start.
            if url or not (capture_file or debug):
                output.print(f"{why}, so no calls are reported")
        rescues = _setting(None, "BINDWATCH_RESCUE").strip() == "1" if rescue is None else rescue
        self._hook = Hook(self._options, server, output, reporting_beta, rescues)

    @cached_property
    def middleware(self) -> "Middleware":
        """For every client of the `anthropic` package, sync or async: `Anthropic(middleware=[monitor.middleware])`."""
        from .hook.middleware import MonitorMiddleware

        return MonitorMiddleware(self._hook)

    def instrument(self, client: Client) -> Client:
        """Hooks and returns a boto3 `bedrock-runtime` client, an `openai` or `httpx` client, or a LiteLLM handler."""
        if is_bedrock_client(client):
            instrument_bedrock_client(client, self._hook)
        elif http_client := http_client_of(client):
            instrument_http_client(http_client, self._hook)
        else:
            self._hook.log.print(f"{type(client).__name__} is no client that can be hooked; its calls are not reported")
        return client

    def labels(
        self,
        *,
        account: Label = None,
        service: Label = None,
        release: Label = None,
        environment: Label = None,
        route: Label = None,
        conversation: Label = None,
        user: Label = None,
        trace_id: Label = None,
        trigger: Trigger | None = None,
    ) -> AbstractContextManager[None]:
        """Labels the calls made inside a `with` block, and in tasks that it starts. Inner labels override outer ones.

        `trigger="interjection"` says that a person spoke in mid-task. The rest of the tool loop does not inherit it.
        `trigger="helper"` marks a call that is no turn of its conversation, such as one for a title.
        """
        labels = dict(
            account=account,
            service=service,
            release=release,
            environment=environment,
            route=route,
            conversation=conversation,
            user=user,
            trace_id=trace_id,
        )
        return self._hook.scopes.enter_inner(labels, trigger)

    def keep_labels(self, function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        """Gives `function` the labels in force now, wherever it runs: Python starts a new thread without them."""
        scopes, scope = self._hook.scopes, self._hook.scopes.current

        def run(*args: Any, **options: Any) -> Any:
            with scopes.enter(scope):
                return function(*args, **options)

        async def run_async(*args: Any, **options: Any) -> Any:
            with scopes.enter(scope):
                return await cast(Any, function(*args, **options))

        return wraps(function)(run_async if inspect.iscoroutinefunction(function) else run)

    def flush(self) -> FlushResult:
        """Delivers the events of all finished calls. It blocks, so async code awaits `asyncio.to_thread(flush)`."""
        return self._hook.recorders.flush(self._options.flush_timeout)

    def flush_on_sigterm(self) -> None:
        """Does nothing: every monitor delivers on SIGTERM."""
