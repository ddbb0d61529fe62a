"""Answers the contract's calls about a pool with an agent's functions of one idea."""

import gc
import importlib
from array import array
from collections.abc import Iterator
from enum import Enum
from pathlib import PurePath

from . import _answers, _wire
from ._failure import keep_sources, reported
from ._idea import Idea
from ._pool import Pool
from ._types import Ballot, Feeling, Outcome, State, Tier, Verdict


class Guest:
    """Every interface at once. It is made during the build, and each job starts from a snapshot of it."""

    @reported()
    def __init__(self, module: str) -> None:
        self._agent = importlib.import_module(module)
        self._functions = {name for name, value in vars(self._agent).items() if callable(value)}
        keep_sources(PurePath(str(self._agent.__file__)).parent)
        # A collection that walked the snapshot would make each job copy its pages.
        gc.freeze()

    @reported()
    def score(self, pool: _wire.Pool, memory: bytes) -> bytes:
        score, points = self._agent.score, _answers.points
        return array("b", [points("score", score(idea)) for idea in _ideas(pool, memory)]).tobytes()

    @reported()
    def fire(self, pool: _wire.Pool, natural: bytes, state: _wire.State, memory: bytes) -> bytes:
        trigger, now, required = self._agent.trigger, _state(state), _answers.required
        ideas = _scored(pool, natural, memory)
        return bytes([required("trigger", bool, trigger(idea, score, now)) for idea, score in ideas])

    @reported()
    def choose(self, pool: _wire.Pool, natural: bytes, state: _wire.State, memory: bytes) -> list[Tier]:
        tier, now, required = self._agent.tier, _state(state), _answers.required
        ideas = _scored(pool, natural, memory)
        return [required("tier", Tier, tier(idea, score, now)) for idea, score in ideas]

    @reported()
    def on_tick(self, pool: _wire.Pool, natural: bytes, state: _wire.State, memory: bytes) -> bytes | None:
        if "on_tick" not in self._functions:
            return None
        ideas = list(_scored(pool, natural, memory))
        return _answers.memory("on_tick", self._agent.on_tick(ideas, _state(state), memory))

    @reported()
    def on_verdict(self, ballot: _wire.Ballot, state: _wire.State, memory: bytes) -> bytes | None:
        if "on_verdict" not in self._functions:
            return None
        [idea] = _ideas(ballot.idea, memory)
        closed = Ballot(idea, Verdict(ballot.verdict.value), ballot.stance)
        return _answers.memory("on_verdict", self._agent.on_verdict(closed, _state(state), memory))

    @reported()
    def on_outcome(
        self, pool: _wire.Pool, stance: int | None, outcome: Enum, state: _wire.State, memory: bytes
    ) -> bytes | None:
        [idea] = _ideas(pool, memory)
        answer = self._agent.on_outcome(idea, stance, Outcome(outcome.value), _state(state), memory)
        return _answers.memory("on_outcome", answer)

    @reported()
    def hue(self, pool: _wire.Pool, natural: bytes, state: _wire.State, memory: bytes) -> Feeling | None:
        if "hue" not in self._functions:
            return None
        ideas = list(_scored(pool, natural, memory))
        return _answers.optional("hue", Feeling, self._agent.hue(ideas, _state(state), memory))

    @reported()
    def project(self, pool: _wire.Pool, natural: bytes, state: _wire.State, memory: bytes) -> int | None:
        if "project" not in self._functions:
            return None
        [(idea, score)] = _scored(pool, natural, memory)
        answer = self._agent.project(idea, score, _state(state))
        return None if answer is None else _answers.points("project", answer)


def _ideas(pool: _wire.Pool, memory: bytes) -> Iterator[Idea]:
    shared = Pool(pool, memory)
    return (Idea(shared, index) for index in range(pool.ideas))


def _scored(pool: _wire.Pool, natural: bytes, memory: bytes) -> Iterator[tuple[Idea, int]]:
    return zip(_ideas(pool, memory), memoryview(natural).cast("b"), strict=True)


def _state(state: _wire.State) -> State:
    return State(state.standing / 1000, state.allowance / 1000, state.activation / 1000, state.hunger / 1000)
