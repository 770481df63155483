from collections.abc import Hashable
from time import monotonic

# An endpoint may learn what it once refused, so it is asked again after this long.
_REMEMBER_SECONDS = 60 * 60
_MAX_ENTRIES = 1_000


class Expiring:
    """A bounded set of endpoints that forgets each after an hour."""

    def __init__(self) -> None:
        self._expiries: dict[Hashable, float] = {}

    def __bool__(self) -> bool:
        return bool(self._expiries)

    def __contains__(self, key: Hashable) -> bool:
        return self._expiries.get(key, 0) > monotonic()

    def add(self, key: Hashable) -> None:
        if len(self._expiries) >= _MAX_ENTRIES:
            self._expiries.clear()
        self._expiries[key] = monotonic() + _REMEMBER_SECONDS
