import gc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from league.errors import Refused
from league.files.static_copy import site_files, write_folder, zip_chunks
from league.hosting import held_files
from league.management.storage import prepare_data_dir, prepare_database


class Command(BaseCommand):
    help = "Write a copy of the public site that opens from a folder or any web host, with no server."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("place", type=Path, help="a folder, or a file whose name ends in .zip")

    def handle(self, *args: Any, **options: Any) -> None:
        place: Path = options["place"]
        prepare_data_dir()
        prepare_database()
        # Drawing a page makes thousands of objects that are soon freed, so most collections find nothing.
        gc.set_threshold(20_000)
        self._count = 0
        try:
            if place.suffix.lower() == ".zip":
                self._write_zip(place)
            else:
                write_folder(self._files(), place)
        except Refused as refusal:
            raise CommandError(refusal.message) from None
        except OSError as error:
            raise CommandError(f"{place} cannot be written ({error.strerror}).") from None
        self.stdout.write(f"Wrote {self._count:,} files to {place}. The front page is index.html.")

    def _files(self) -> Iterator[tuple[str, bytes]]:
        for file in site_files():
            self._add_one()
            yield file

    def _add_one(self) -> None:
        self._count += 1
        if self._count % 1000 == 0:
            self.stdout.write(f"{self._count:,} files so far…")

    def _write_zip(self, place: Path) -> None:
        """An earlier zip stays whole until the new one is."""
        partial = place.with_name(f"{place.name}.part")
        try:
            with partial.open("wb") as stream:
                stream.writelines(zip_chunks(self._add_one))
            held_files.move(partial, place)
        finally:
            held_files.discard(partial)
