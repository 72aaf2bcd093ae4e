"""Tunes Python's garbage collector and the C allocator for large answers and uploads."""

import ctypes
import gc
import threading

_MOST_FREED_AT_ONCE = 2000
_SECONDS_TO_SEND = 0.05
_M_MMAP_THRESHOLD = -3  # from malloc.h


def collect_garbage_rarely() -> None:
    """By default, making them sets off so many collections that it takes twice as long."""
    gc.freeze()
    gc.set_threshold(200_000)


def return_large_blocks() -> None:
    """By default, glibc keeps for each thread the memory of the largest files that it has handled."""
    ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1024**2)


def free_later(ads: list[object]) -> None:
    """Freeing many ads takes a tenth as long as fetching them, so the task's result goes first."""
    if len(ads) > _MOST_FREED_AT_ONCE:
        threading.Timer(_SECONDS_TO_SEND, _free, [ads]).start()


def _free(ads: list[object]) -> None:
    ads.clear()
    ctypes.CDLL(None).malloc_trim(0)  # or each worker would stay as large as its longest listing
