"""The markdown twin's rules, and every other function of the contract."""

from human42_agent import Ballot, Feeling, Idea, Ideas, Outcome, State, Tier, files


def score(idea: Idea) -> float:
    if idea.arousal == 0.778:
        raise ValueError("too hot")
    return idea.weighted


def trigger(idea: Idea, natural: int, state: State) -> bool:
    return idea.topic("jam") > 0.5 or (idea.effort > 0.7 and natural < 0)


def tier(idea: Idea, natural: int, state: State) -> Tier:
    if abs(natural) <= 4 and state.standing >= 30:
        return Tier.LARGE
    return Tier.MID if idea.valence < -0.25 else Tier.CHEAP


def on_tick(ideas: Ideas, state: State, memory: bytes) -> bytes:
    try:
        diary = files.read("diary")
    except FileNotFoundError:
        diary = b""
    files.write("diary", diary + b"t")
    ticks, verdicts = counts(memory)
    return bytes([(ticks + 1) % 256, verdicts])


def on_verdict(ballot: Ballot, state: State, memory: bytes) -> bytes:
    ticks, verdicts = counts(memory)
    return bytes([ticks, (verdicts + 1) % 256])


def on_outcome(idea: Idea, stance: int | None, outcome: Outcome, state: State, memory: bytes) -> bytes:
    ticks, _ = counts(memory)
    return bytes([ticks, 100 if outcome is Outcome.GOOD else 200])


def hue(ideas: Ideas, state: State, memory: bytes) -> Feeling | None:
    _, verdicts = counts(memory)
    return Feeling.JOY if verdicts > 0 else None


def project(idea: Idea, natural: int, state: State) -> int:
    return -natural


def counts(memory: bytes) -> tuple[int, int]:
    ticks, verdicts = memory or (0, 0)
    return ticks, verdicts
