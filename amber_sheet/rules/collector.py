import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and no cycles: looking for some would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def starting_up() -> Iterator[None]:
    """What is made now lasts: looking through it for garbage would only slow the start and the exit."""
    with collector_paused():
        yield
        gc.freeze()
