"""The columns that all the ideas of one call share."""

from collections.abc import Sequence
from functools import cached_property

from . import _wire


class Pool:
    def __init__(self, pool: _wire.Pool, memory: bytes) -> None:
        self.size = pool.ideas
        self.memory = memory
        self.columns = pool.columns
        self.readings = [memoryview(column.readings).cast("h") for column in pool.columns]
        self.positions = _Positions((column.feature, at) for at, column in enumerate(pool.columns))

    @cached_property
    def sums(self) -> Sequence[int]:
        """Each idea's sum of `weight * (reading - typical)`, in hundredths times thousandths.

        A column becomes one long integer with 32 bits for each idea, so that a single multiplication weighs
        all of it. Flipping a lane's sign bit turns two's complement into an offset that can be subtracted.
        """
        ones = int.from_bytes(b"\1\0\0\0" * self.size, "little")
        signs_16, signs_32 = ones << 15, ones << 31
        lanes = memoryview(bytearray(4 * self.size)).cast("h")
        total = signs_32
        for column, readings in zip(self.columns, self.readings, strict=True):
            if column.weight:
                lanes[::2] = readings
                raised = int.from_bytes(lanes, "little") ^ signs_16
                total += column.weight * (raised - ((1 << 15) + column.typical) * ones)
        return memoryview((total ^ signs_32).to_bytes(4 * self.size, "little")).cast("i")


class _Positions(dict[str, int]):
    """Where each column is, by the name that agent files use."""

    def __missing__(self, name: str) -> int:
        if name.startswith("topic."):
            topics = [known.removeprefix("topic.") for known in self if known.startswith("topic.")]
            known = ", ".join(topics) or "none"
            raise LookupError(f"unknown topic {name.removeprefix('topic.')!r}; the agent file has {known}")
        raise LookupError(f"unknown feature {name!r}; the features are {', '.join(self)}")
