"""The most that the reader takes. docs/photos.md lists these for users."""

from league.errors import Unreadable

MAX_BYTES = 40 * 1024 * 1024
MAX_PIXELS = 52_000_000  # A phone's "50 megapixel" mode, with a little to spare.
MAX_PAGES = 100


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise Unreadable(
            f"A file may be at most {MAX_BYTES // 2**20} MB. Scan in gray at 200 dpi, or fewer pages."
        )


def check_pixels(count: int) -> None:
    if count > MAX_PIXELS:
        raise too_many_pixels()


def too_many_pixels() -> Unreadable:
    return Unreadable(
        f"A picture may have at most {MAX_PIXELS // 10**6} megapixels. "
        "Use the camera's ordinary size, or scan at 200 dpi."
    )


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise Unreadable(f"This PDF has {count:,} pages, and the most is {MAX_PAGES}. Scan fewer at a time.")
