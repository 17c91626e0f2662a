"""Room on Python's call stack for deeply nested work, such as drawing a template.

CPython keeps its frames in blocks of 16 kB. It asks the system for a block when a call overflows the last,
and gives it back when that call returns. A loop at the edge of a block does so on every call, which can take
as long as the rest of a page. Newer releases of Python keep a spare block, and need none of this.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# A frame of 128 kB is given a block of twice that, and the calls under it use the other half.
_SLOTS = 16 * 1024


def with_stack_room(work: Callable[[], T]) -> T:
    """Return what `work` returns, having run it within one block of the stack."""
    return work()


with_stack_room.__code__ = with_stack_room.__code__.replace(co_stacksize=_SLOTS)
