import gzip
import re
import time
from collections.abc import Container
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import NamedTuple
from urllib import request
from urllib.parse import urlsplit

from ..log import error_name
from ..values import JsonObject, as_list, as_number, as_object, as_objects, parse_json
from .server import Server

_TIMEOUT_SECONDS = 30
_MAX_RETRY_AFTER_SECONDS = 5 * 60
_MAX_ANSWER_BYTES = 2 * 1024 * 1024
_LOOPBACK = re.compile(r"localhost|127(?:\.\d+){3}|::1")


class Answer(NamedTuple):
    status: int
    """0 when the connection failed."""
    summary: str
    """The status or the connection's error, for the log."""
    retry_after: float = 0
    rejected: list[JsonObject] | None = None
    """`None` when whatever answered was not Bindwatch."""
    resend: Container[object] = ()
    """The events that were not stored, because the server lacks the base of their outline."""


def _retry_after(header: str) -> float:
    try:
        seconds = float(header) if header[:1].isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
    except ValueError:
        return 0
    return min(seconds, _MAX_RETRY_AFTER_SECONDS)


class Poster:
    def __init__(self, server: Server) -> None:
        self._server = server

    @cached_property
    def _opener(self) -> request.OpenerDirector:
        """Follows the proxy variables but no redirect, which would take the key elsewhere."""
        opener = request.OpenerDirector()
        if not _LOOPBACK.fullmatch(urlsplit(self._server.origin).hostname or ""):
            # Not the system's own settings: on macOS, reading them after `fork` ends the process.
            opener.add_handler(request.ProxyHandler(request.getproxies_environment()))
        opener.add_handler(request.HTTPHandler())
        opener.add_handler(request.HTTPSHandler())
        return opener

    def post(self, batch: str) -> Answer:
        """Never raises."""
        headers = {
            "Authorization": f"Bearer {self._server.key}",
            "Content-Type": "application/json",
            "Content-Encoding": "gzip",
            "User-Agent": "bindwatch-python",
        }
        try:
            outgoing = request.Request(self._server.events_url, gzip.compress(batch.encode(), 1), headers)
            with self._opener.open(outgoing, timeout=_TIMEOUT_SECONDS) as response:
                result = as_object(parse_json(response.read(_MAX_ANSWER_BYTES)))
            rejected = None if as_number(result.get("accepted")) is None else as_objects(result.get("rejected"))
            resend = as_list(result.get("resend"))
            retry_after = _retry_after(response.headers.get("retry-after", ""))
            return Answer(response.status, f"status {response.status}", retry_after, rejected, resend)
        except Exception as error:
            return Answer(0, error_name(getattr(error, "reason", error)))
