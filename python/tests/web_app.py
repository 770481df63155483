"""A service that makes one call for each request."""

from bindwatch import Monitor
from support import instant_client

call = instant_client(Monitor())


def wsgi(_environment, start_response):
    call()
    start_response("200 OK", [])
    return []


async def asgi(scope, _receive, send):
    if scope["type"] == "http":
        call()
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
