"""The one place where the app steers the garbage collector. The library leaves its caller's alone.

A campaign is many objects and no cycles. Searching it for some doubles the time to open it, and later makes
pauses of a fifth of a second.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting() -> Iterator[None]:
    """What is made now lasts, so it is never searched for garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if was_on:
            gc.enable()


def collect_what_ended() -> None:
    """What was taken to last is freed only here, as when a window closes."""
    gc.unfreeze()
    with lasting():
        gc.collect()
