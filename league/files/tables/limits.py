"""How large a table may be. A big club's ten years is about 200,000 rows."""

from league.errors import Unreadable

MEGABYTE = 1024 * 1024

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 256
MAX_CELLS = 10_000_000
MAX_ROW_CHARACTERS = 100_000


def too_large(what: str) -> Unreadable:
    return Unreadable(f"{what} Split it into smaller files.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise too_large(f"The file has more rows than the limit of {MAX_ROWS:,}.")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise too_large(f"The file has more cells than the limit of {MAX_CELLS:,}.")
