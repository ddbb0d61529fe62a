"""Write a Human42 agent in Python: define `score(idea)` in agent.py, and run `human42 agent build`."""

# `files` is left out, so that only an agent that imports it asks the host for that tool.
from ._idea import Idea, Ideas
from ._types import Ballot, Feeling, Outcome, State, Tier, Verdict

__all__ = ["Ballot", "Feeling", "Idea", "Ideas", "Outcome", "State", "Tier", "Verdict"]
