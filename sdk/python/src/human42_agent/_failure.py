"""Tells of an exception as Python would, but with only the contributor's last few frames."""

import linecache
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

_FRAMES = 5
_PLUMBING = {__package__, "contextlib", "importlib"}


@contextmanager
def reported() -> Iterator[None]:
    """Stops a guest at an exception, which componentize-py would otherwise bury under a panic of its own."""
    try:
        yield
    except BaseException as error:
        print(describe(error), file=sys.stderr, flush=True)
        os.abort()


def describe(error: BaseException) -> str:
    frames = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _PLUMBING.isdisjoint((frame.f_globals.get("__package__"), frame.f_globals.get("__name__")))
    ]
    places = [
        (_shortened(code.co_filename), line, code.co_name, linecache.getline(code.co_filename, line))
        for code, line in frames[-_FRAMES:]
    ]
    return "".join(traceback.format_list(places) + traceback.format_exception_only(error)).rstrip()


def keep_sources(folder: PurePath) -> None:
    """Reads the modules imported from `folder` while that is possible: a running guest has no files."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None)
        if file and PurePath(file).is_relative_to(folder):
            linecache.getlines(file)


def _shortened(file: str) -> str:
    return min((file.removeprefix(root + os.sep) for root in sys.path), key=len)
