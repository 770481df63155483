import re
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

# `messages` is the Claude API's own format. Bedrock's InvokeModel and Vertex differ only in what the URL holds.
# `chat` is either of OpenAI's formats, `/chat/completions` and `/responses`, which gateways translate.
Dialect = Literal["messages", "vertex", "invoke", "converse", "chat"]

_VERTEX = re.compile(r"/publishers/anthropic/models/(?!count-tokens)([^/]+):(?:rawPredict|streamRawPredict)$")
_BEDROCK = re.compile(r"/model/(.+)/(invoke|converse)(?:-with-response-stream|-stream)?$")
_OTHER_MODEL_CALLS = ("/completions", "/complete", "/messages/batches")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Endpoint(NamedTuple):
    dialect: Dialect
    host: str
    path: str
    model: str | None = None
    """Only on platforms that name the model in the URL."""
    counts_tokens: bool = False
    """The request only counts the tokens of a message for this endpoint."""


def host_of(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2].lower().removesuffix(_DEFAULT_PORTS.get(parts.scheme, ""))


def message_endpoint(url: str) -> Endpoint | None:
    """The endpoint, when a POST to this URL creates a message."""
    host, path = host_of(url), urlsplit(url).path
    if path.removesuffix("/").endswith("/messages"):
        return Endpoint("messages", host, path)
    if path.removesuffix("/").endswith(("/chat/completions", "/responses")):
        return Endpoint("chat", host, path)
    if vertex := _VERTEX.search(path):
        return Endpoint("vertex", host, path, unquote(vertex[1]))
    if bedrock := _BEDROCK.search(path):
        return Endpoint("invoke" if bedrock[2] == "invoke" else "converse", host, path, unquote(bedrock[1]))
    return None


def count_endpoint(url: str) -> Endpoint | None:
    """The endpoint, when a POST to this URL counts a message's tokens. The API checks its thinking all the same."""
    host, path = host_of(url), urlsplit(url).path.removesuffix("/")
    if path.endswith("/messages/count_tokens"):
        return Endpoint("messages", host, path.removesuffix("/count_tokens"), counts_tokens=True)
    is_vertex = path.endswith("/publishers/anthropic/models/count-tokens:rawPredict")
    return Endpoint("vertex", host, path, counts_tokens=True) if is_vertex else None


def is_unreadable_model_call(url: str) -> bool:
    """Whether a POST to this URL runs a model in a format that the reader does not know."""
    return urlsplit(url).path.removesuffix("/").endswith(_OTHER_MODEL_CALLS)
