"""Putting the copy's files in a zip or a folder."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import RawIOBase
from itertools import chain
from pathlib import Path
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.errors import Refused
from league.files.static_copy.crawling import File, site_files
from league.models import Club

# Lists a folder's files, so that the next copy can take away those that are no longer public.
MANIFEST = ".sevenmarks-files"


class _Outbox(RawIOBase):
    """A stream that cannot seek, so that a zip is written strictly in order and can be sent as it grows."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def zip_chunks(files: Iterable[File]) -> Iterator[bytes]:
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
            yield outbox.take()
    yield outbox.take()


def zip_response() -> StreamingHttpResponse:
    """The copy as a zip, sent as it is made so that it neither times out nor fills the memory."""
    club, files = Club.load(), site_files()
    front = next(files)  # While a failure can still be an error page.
    name = f"{slugify(club.name) or 'club'}-site-{club.today()}.zip"
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "no-store",
    }
    chunks = zip_chunks(chain([front], files))
    return StreamingHttpResponse(chunks, content_type="application/zip", headers=headers)


def write_folder(files: Iterable[File], folder: Path) -> None:
    """Write the copy into an empty folder or over an earlier copy, leaving other files alone."""
    manifest = folder / MANIFEST
    folder.mkdir(parents=True, exist_ok=True)
    if not manifest.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise Refused(f"{folder} has other files in it. Name an empty folder, or one with an earlier copy.")
    stale = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    written = []
    # Added to as it goes, so that a copy that is cut short leaves nothing unlisted.
    with manifest.open("a", encoding="utf-8") as listing:
        for name, content in files:
            listing.write(f"{name}\n")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            written.append(name)
    for name in stale.difference(written):
        _remove(folder.resolve(), (folder / name).resolve())
    manifest.write_text("".join(f"{name}\n" for name in sorted(written)), "utf-8")


def _remove(folder: Path, file: Path) -> None:
    """Delete a file and the folders that it leaves empty, whose names would still tell of an event."""
    if folder in file.parents and file.is_file():
        file.unlink()
        with suppress(OSError):
            for parent in file.parents[: file.parents.index(folder)]:
                parent.rmdir()
