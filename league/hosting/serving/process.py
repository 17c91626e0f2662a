"""Python's threads, memory and garbage collector, set up for a process that serves a full hall."""

import asyncio
import ctypes
import gc
import platform
import sys
from wsgiref.types import WSGIApplication

from django.urls import reverse

from league.hosting.serving.priority import is_quiet

_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # From its malloc.h.
_LOOK_EVERY = 0.1  # Seconds.
# How many new objects start a collection: in a quiet moment, and at any other.
_SOON, _AT_LAST = 2000, 40_000


def tune_process() -> None:
    # Full collections come more often than Python's default, which holds a rush's memory down.
    gc.set_threshold(_AT_LAST, 2, 2)
    # After each query or socket call, a thread waits this long for a busy one to give way. Python's
    # own 5 ms would let one download slow every tap, and Windows can time nothing shorter than 1 ms.
    sys.setswitchinterval(0.001)
    # Linux would give each thread a heap, whose free space no other could use. They take turns anyway.
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def load_site() -> WSGIApplication:
    """Load the site and its routes. They live for ever, so the collector walks them neither now nor later."""
    gc.disable()
    try:
        from league.wsgi import application

        reverse("front")
        sys.path_importer_cache.clear()  # It lists every folder that has been imported from.
        gc.freeze()
    finally:
        gc.enable()
    return application


async def collect_when_quiet() -> None:
    """Have garbage collected between requests. Python would do it in the middle of the longest."""
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        if gc.get_count()[0] > _SOON and is_quiet():
            gc.set_threshold(_SOON)
            try:
                await asyncio.sleep(0)  # The next object that is made starts it.
            finally:
                gc.set_threshold(_AT_LAST)
            if _GLIBC:  # It keeps the gaps in its heap until it is told to give them back.
                _GLIBC.malloc_trim(0)
