"""Which framework is making a call, read from the modules on the caller's stack."""

import inspect
from functools import cache
from importlib.metadata import PackageNotFoundError, version

from ..values import JsonObject

# A framework's own module, and the name that it is installed by.
_PACKAGES = {
    "agents": "openai-agents",
    "anthropic": "anthropic",
    "botocore": "botocore",
    "langchain_anthropic": "langchain-anthropic",
    "litellm": "litellm",
    "openai": "openai",
    "pydantic_ai": "pydantic-ai-slim",
    "strands": "strands-agents",
}


def calling_packages() -> list[str]:
    """The known packages on the stack, from the innermost to the outermost."""
    found = []
    frame = inspect.currentframe()
    while frame:
        if package := _PACKAGES.get(str(frame.f_globals.get("__name__")).partition(".")[0]):
            found.append(package)
        frame = frame.f_back
    return found


@cache
def _installed(package: str) -> JsonObject | None:
    try:
        return {"name": package, "version": version(package)}
    except PackageNotFoundError:
        # An application's own module can have such a name.
        return None


def framework_of(packages: list[str]) -> JsonObject | None:
    """The outermost package, which builds the history that the others only send. It reads files the first time."""
    return next(filter(None, map(_installed, reversed(packages))), None)
