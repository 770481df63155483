class Marks:
    """Flags by digest. The digests used longest ago are forgotten, half at a time.

    It has no lock, because a finalizer may call it. A mark that two threads lose between them costs one refusal.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._young: dict[int, int] = {}
        self._old: dict[int, int] = {}

    def __bool__(self) -> bool:
        return bool(self._young or self._old)

    def has(self, digest: int, flag: int) -> bool:
        if flags := self._young.get(digest) or self._old.get(digest, 0):
            self.add(digest, flags)
        return bool(flags & flag)

    def has_any(self, digests: list[int]) -> bool:
        return not (self._young.keys().isdisjoint(digests) and self._old.keys().isdisjoint(digests))

    def add(self, digest: int, flag: int) -> None:
        self._young[digest] = flag | (self._young.get(digest) or self._old.get(digest, 0))
        if len(self._young) >= self._limit / 2:
            self._old, self._young = self._young, {}
