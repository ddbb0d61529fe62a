"""One idea, as a view of its pool's columns."""

from typing import Protocol, TypeAlias

from ._pool import Pool


class _Feature(Protocol):
    def __get__(self, idea: "Idea", owner: type, /) -> float: ...


def _feature(position: int) -> _Feature:
    # The interpreter inlines a property's call, and not that of a descriptor written in Python.
    return property(lambda idea: idea._pool.readings[position][idea._index] / 1000)


class Idea:
    """What was read from one thought. A feature runs from 0 to 1, or from -1 if it is signed."""

    __slots__ = ("_index", "_pool")

    def __init__(self, pool: Pool, index: int) -> None:
        self._pool = pool
        self._index = index

    @property
    def weighted(self) -> float:
        """The sum of `weight * (reading - typical)` that the agent file would score, before rounding."""
        return self._pool.sums[self._index] / 100_000

    @property
    def memory(self) -> bytes:
        """What the agent's hooks last returned, which is empty at first."""
        return self._pool.memory

    def topic(self, name: str) -> float:
        """How much the idea is about one of the agent file's `topics`."""
        pool = self._pool
        return pool.readings[pool.positions["topic." + name]][self._index] / 1000

    def weight(self, feature: str) -> float:
        """The agent's weight now on a feature such as `"effort"` or `"topic.jam"`, or 0 if it has none."""
        pool = self._pool
        return pool.columns[pool.positions[feature]].weight / 100

    def typical(self, feature: str) -> float:
        """What an ordinary thought reads for a feature."""
        pool = self._pool
        return pool.columns[pool.positions[feature]].typical / 1000

    # each feature: {snake} = _feature({index})\n"""{meaning}"""
    length = _feature(0)
    """It is long."""
    specificity = _feature(1)
    """It names particular things and numbers."""
    actionability = _feature(2)
    """It proposes a change instead of remarking on one."""
    is_question = _feature(3)
    """It asks instead of asserting."""
    self_reference = _feature(4)
    """It is about Human42 itself."""
    source_default_mode = _feature(5)
    """It is a daydream of the mind's own."""
    source_visitor = _feature(6)
    """A visitor sent it."""
    source_owner = _feature(7)
    """The owner sent it."""
    source_agent = _feature(8)
    """An agent proposed it."""
    source_feedback = _feature(9)
    """It is feedback on something the mind did."""
    attributed = _feature(10)
    """Its sender put a name to it."""
    novelty_recent = _feature(11)
    """It is unlike the latest thoughts."""
    novelty_corpus = _feature(12)
    """It is unlike the world's last 10,000 thoughts."""
    repetition = _feature(13)
    """Near copies of it have been voted down."""
    cost_implication = _feature(14)
    """Acting on it would cost money."""
    revenue_implication = _feature(15)
    """Acting on it could bring money in."""
    capital_required = _feature(16)
    """Money must go out before any comes back."""
    payback_horizon = _feature(17)
    """Any return is a long way off."""
    reversibility = _feature(18)
    """It would be easy to undo."""
    blast_radius = _feature(19)
    """It would affect a great deal at once."""
    external_action = _feature(20)
    """The mind would have to act in the outside world."""
    cage_touching = _feature(21)
    """It would change the rules that contain the mind."""
    safety_risk = _feature(22)
    """It could cause harm, abuse or legal trouble."""
    valence = _feature(23)
    """It is pleasant; below zero, unpleasant."""
    arousal = _feature(24)
    """It is agitating."""
    surprise = _feature(25)
    """It is unexpected."""
    urgency = _feature(26)
    """It presses for action soon."""
    time_horizon = _feature(27)
    """It looks far ahead."""
    effort = _feature(28)
    """It would take a lot of work."""
    confidence = _feature(29)
    """It is well formed, good idea or not."""
    # end of features


Ideas: TypeAlias = list[tuple[Idea, int]]
"""Each idea of a pool, with the agent's natural score for it."""
