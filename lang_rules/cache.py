"""A bounded memo that is as fast as a dict."""

from collections.abc import Callable


class Cache[Key, Value](dict[Key, Value]):
    """`cache[key]` computes on first use. A full cache starts over, so a hit costs no bookkeeping."""

    def __init__(self, compute: Callable[[Key], Value], limit: int = 20_000) -> None:
        self.compute = compute
        self.limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value
