"""The shapes in which componentize-py hands over the contract's records."""

from enum import Enum
from typing import Protocol


class Column(Protocol):
    feature: str
    typical: int
    weight: int
    readings: bytes


class Pool(Protocol):
    ideas: int
    columns: list[Column]


class State(Protocol):
    standing: int
    allowance: int
    activation: int
    hunger: int


class Ballot(Protocol):
    idea: Pool
    verdict: Enum
    stance: int | None
