"""Tunes Python's garbage collector for the desktop app. Using the package as a library leaves it untouched.

A campaign consists of many objects with no reference cycles. Letting the collector scan them doubles the time
to open a campaign, and later causes pauses of a fifth of a second.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def exempt_from_collection() -> Iterator[None]:
    """Pause garbage collection for the block, then exempt every existing object from later collections."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if was_on:
            gc.enable()


def collect_what_ended() -> None:
    """Collect everything, frozen objects too, and freeze the survivors.

    Nothing else frees frozen cycles, such as those of a closed window.
    """
    gc.unfreeze()
    with exempt_from_collection():
        gc.collect()
