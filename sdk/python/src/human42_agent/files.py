"""The `files` tool: a folder of the agent's own, which lasts from job to job.

Only `on_tick`, `on_verdict` and `on_outcome` may call it, and only for the actions that the agent file
declares. A refusal is an `OSError`, such as `FileNotFoundError` or `PermissionError`.
"""

import errno
from typing import cast

_REFUSALS = {
    "NOT_DECLARED": (errno.EACCES, "the agent file does not declare this action"),
    "OVER_COST": (errno.EDQUOT, "this tick's calls would cost more than the agent file declares"),
    "OVER_QUOTA": (errno.ENOSPC, "a file holds at most 64 KiB, and the folder 64 files and 1 MiB"),
    "BAD_NAME": (errno.EINVAL, "a name is 1 to 64 of a-z, 0-9, '-', '_' and '.', and cannot start with '.'"),
    "NOT_FOUND": (errno.ENOENT, "no such file"),
    "UNAVAILABLE": (errno.EIO, "the host could not read it, or it is not an ordinary file"),
}


def read(name: str) -> bytes:
    """All that a file holds."""
    return cast(bytes, _call("read", _checked(name)))


def write(name: str, data: bytes | bytearray) -> None:
    """Makes or replaces a file."""
    _call("write", _checked(name), memoryview(data).tobytes())


def names() -> list[str]:
    """The names of all files, in order. Its action is `list`."""
    return cast(list[str], _call("names"))


def remove(name: str) -> None:
    """Deletes a file."""
    _call("remove", _checked(name))


def _checked(name: object) -> str:
    # The bindings meet a wrong type with a panic that names no line.
    if not isinstance(name, str):
        raise TypeError(f"a file's name must be a str, not {name!r}")
    return name


def _call(function: str, *arguments: str | bytes) -> object:
    # These exist only inside a component, and the build imports an agent outside one too.
    from componentize_py_types import Err
    from wit_world.imports import files

    try:
        return getattr(files, function)(*arguments)
    except Err as refusal:
        raise OSError(*_REFUSALS[refusal.value.name], *arguments[:1]) from None
