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
            if not gc.get_freeze_count():
                # This ages them all at once, which spares the search that is now overdue.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


@contextmanager
def lasting() -> Iterator[None]:
    """For our own process: what is made now lasts, so it need never be searched for garbage."""
    with collector_paused():
        yield
        gc.freeze()


def collect_what_ended() -> None:
    """What was taken to last is freed only here, as when a window closes."""
    gc.unfreeze()
    with lasting():
        gc.collect()
