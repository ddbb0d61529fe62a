"""The contract's records and enums. A member's value is its position in agent.wit."""

from dataclasses import dataclass
from enum import Enum

from ._idea import Idea


@dataclass(frozen=True, slots=True)
class State:
    """How the agent stands in the society."""

    standing: float
    """The points that it can spread across ideas. Agents start with 30."""
    allowance: float
    """The share of its allowance for model calls that is left."""
    activation: float
    """Its mean activation over the pool at the last tick."""
    hunger: float
    """How short of money the mind is, from 0 to 1."""


class Tier(Enum):
    """The grade of model call bought for a vote, which sets how far the vote may move from instinct."""

    CHEAP = 0
    MID = 1
    LARGE = 2


class Verdict(Enum):
    """How a ballot ended."""

    GRADUATED = 0
    ABANDONED = 1
    ANSWERED = 2


@dataclass(frozen=True, slots=True)
class Ballot:
    """A closed ballot, from one agent's side."""

    idea: Idea
    verdict: Verdict
    stance: int | None
    """What this agent cast, from -10 to 10, or `None` if it had no seat or did not vote."""


class Outcome(Enum):
    """What came of an idea that graduated."""

    GOOD = 0
    BAD = 1


class Feeling(Enum):
    """The feelings whose colours an agent can wear."""

    JOY = 0
    TRUST = 1
    FEAR = 2
    SURPRISE = 3
    SADNESS = 4
    DISGUST = 5
    ANGER = 6
    ANTICIPATION = 7
    CALM = 8
