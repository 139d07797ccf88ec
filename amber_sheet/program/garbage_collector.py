"""Steers the garbage collector for the app. The library leaves its caller's collector alone.

A campaign is many objects and no cycles. Searching it for cycles doubles the time to open it, and later makes
pauses of a fifth of a second.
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
    """Collect all garbage, even among exempted objects, then exempt the survivors again.

    Exempted cycles, such as those of a closed window, are freed only here.
    """
    gc.unfreeze()
    with exempt_from_collection():
        gc.collect()
