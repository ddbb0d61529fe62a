"""Holds what an agent's functions return to the contract."""

from typing import TypeVar

T = TypeVar("T")


def points(function: str, answer: object) -> int:
    """Rounds with halves away from zero, and clamps."""
    if isinstance(answer, float) or (isinstance(answer, int) and not isinstance(answer, bool)):
        if -10 < answer < 10:
            # Doubling is exact, whereas adding a half would round 0.49999999999999994 up.
            return int(2 * answer) - int(answer)
        if answer >= 10:
            return 10
        if answer <= -10:
            return -10
    raise _wrong(function, "a number", answer)


def required(function: str, kind: type[T], answer: object) -> T:
    if isinstance(answer, kind):
        return answer
    raise _wrong(function, f"a {kind.__name__}", answer)


def optional(function: str, kind: type[T], answer: object) -> T | None:
    if answer is None or isinstance(answer, kind):
        return answer
    raise _wrong(function, f"a {kind.__name__} or None", answer)


def memory(function: str, answer: object) -> bytes | None:
    if isinstance(answer, (bytes, bytearray)):
        return bytes(answer)
    if answer is None:
        return None
    raise _wrong(function, "bytes or None", answer)


def _wrong(function: str, wanted: str, answer: object) -> TypeError:
    return TypeError(f"{function}() must return {wanted}, not {answer!r:.80}")
