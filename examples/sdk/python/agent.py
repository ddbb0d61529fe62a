"""Goldilocks learns how much work is just right from the ideas that graduate."""

import struct

from human42_agent import Ballot, Idea, State, Verdict

TASTE = struct.Struct("<d")
# Each graduate moves her taste this share of the way towards its own effort.
PACE = 0.25


def score(idea: Idea) -> float:
    """8 for just the right effort, and a point less for every 0.05 too much or too little."""
    return 8 - 20 * abs(idea.effort - just_right(idea)) + idea.weighted


def on_verdict(ballot: Ballot, state: State, memory: bytes) -> bytes | None:
    if ballot.verdict is not Verdict.GRADUATED:
        return None
    taste = just_right(ballot.idea)
    taste += PACE * (ballot.idea.effort - taste)
    print(f"just right is now {taste:.2f}")
    return TASTE.pack(taste)


def just_right(idea: Idea) -> float:
    """The effort that she has come to like, which is an ordinary thought's until something graduates."""
    [taste] = TASTE.unpack(idea.memory) if idea.memory else [idea.typical("effort")]
    return float(taste)
