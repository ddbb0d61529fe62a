"""The columns that all the ideas of one call share."""

from functools import cached_property
from operator import mul

from . import _wire


class Pool:
    def __init__(self, pool: _wire.Pool, memory: bytes) -> None:
        self.size = pool.ideas
        self.memory = memory
        self.columns = pool.columns
        self.readings = [memoryview(column.readings).cast("h") for column in pool.columns]
        self.positions = _Positions((column.feature, at) for at, column in enumerate(pool.columns))

    @cached_property
    def weighted(self) -> list[float]:
        """Every idea's sum at once, which keeps the inner loop out of the interpreter."""
        used = [at for at, column in enumerate(self.columns) if column.weight]
        if not used:
            return [0.0] * self.size
        weights = [self.columns[at].weight for at in used]
        ordinary = sum(column.weight * column.typical for column in self.columns)
        rows = zip(*(self.readings[at] for at in used), strict=True)
        return [(sum(map(mul, weights, row)) - ordinary) / 100_000 for row in rows]


class _Positions(dict[str, int]):
    """Where each column is, by the name that agent files use."""

    def __missing__(self, name: str) -> int:
        if name.startswith("topic."):
            topics = [known.removeprefix("topic.") for known in self if known.startswith("topic.")]
            known = ", ".join(topics) or "none"
            raise LookupError(f"unknown topic {name.removeprefix('topic.')!r}; the agent file has {known}")
        raise LookupError(f"unknown feature {name!r}; the features are {', '.join(self)}")
