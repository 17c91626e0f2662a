import errno
import os
import subprocess
import sys
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.utils import timezone
from PIL import ExifTags, Image

from league.errors import Refused, Unreadable
from league.files import backups
from league.files.photos import sending
from league.files.photos.keeping import forget_old_photos, original_path, originals_folder
from league.files.photos.reading import MAX_TRIES, rescue_photos
from league.files.photos.sending import send_file
from league.models import Photo, PhotoFile, SheetVersion
from league.queries.sheets.photos import photo_input, reading_progress, review_photo
from league.scanning import limits
from league.services.events.events import delete_event
from league.services.sheets.photos import accept_photo, discard_photo
from tests import club, photos
from tests.asking import go_ahead
from tests.scanning.test_guard import pdf_of_strokes
from tests.sent_photos import jpeg, reading, reads_as, sent, upload

DISK_FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def unread(by, event):
    with patch("league.jobs.start"):
        return send_file(by, event, upload()).file


def test_a_slip_finds_its_match_and_only_its_straightened_picture_is_kept(scorer, night, tmp_path):
    card, exif, located = club.card_of(night, "A", "B"), Image.Exif(), BytesIO()
    exif[ExifTags.Base.ImageDescription] = "12 Sample Street"
    slip = photos.photo_of_match(card.match, final=(7, 4), score_only=True)
    Image.open(BytesIO(slip)).save(located, "JPEG", exif=exif, quality=95)
    assert b"Sample Street" in located.getvalue()

    review = review_photo(send_file(scorer, night, upload(located.getvalue())).file.photos.get())

    assert (review.card.match, list(review.score), review.concern) == (card.match, [7, 4], "")
    (kept,) = (path for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".lock")
    assert kept == tmp_path / "pictures" / f"{review.photo.picture}.jpg"
    assert b"Sample Street" not in kept.read_bytes()
    assert not SheetVersion.objects.exists()


def test_the_same_photo_adds_nothing_unless_it_was_discarded(scorer, night):
    content = jpeg()
    with reads_as(reading()):
        assert [send_file(scorer, night, upload(content)).is_new for _ in "12"] == [True, False]
        send_file(scorer, night, upload())  # Another file, with the same picture in it.
        discard_photo(scorer, Photo.objects.get())
        assert send_file(scorer, night, upload(content)).is_new
    assert Photo.objects.get().is_waiting


def test_foreign_and_oversized_files_and_a_full_queue_are_refused(scorer, night, monkeypatch):
    with pytest.raises(Unreadable):
        send_file(scorer, night, upload(b"name,score"))
    huge = upload()
    huge.size = 41 * 2**20
    with pytest.raises(Unreadable, match="at most 40 MB"):
        send_file(scorer, night, huge)
    monkeypatch.setattr(sending, "MAX_UNREAD_FILES", 1)
    unread(scorer, night)
    with pytest.raises(Refused, match="waiting to be read"):
        send_file(scorer, night, upload())
    assert PhotoFile.objects.count() == len(list(originals_folder().iterdir())) == 1


def test_progress_shows_after_each_page_and_a_failure_keeps_the_pages_before_it(scorer, night):
    left = []

    def pages(data, rules_for):
        for page in (1, 2):
            yield reading(page=page)
            left.append(reading_progress(night)["left"])
        raise ValueError

    with patch("league.scanning.count_pages", return_value=3), patch("league.scanning.read_file", pages):
        send_file(scorer, night, upload())
    assert left == [2, 1]
    assert [(one.page, one.was_read) for one in Photo.objects.all()] == [(1, True), (2, True), (3, False)]
    assert "could not be read" in Photo.objects.last().message
    assert not list(originals_folder().iterdir())


@pytest.mark.parametrize(
    ("status", "tries", "was_read"), [("waiting", 0, True), ("reading", 1, True), ("reading", 2, False)]
)
def test_a_file_whose_reader_died_is_taken_up_again_but_not_for_ever(scorer, night, status, tries, was_read):
    unread(scorer, night)
    PhotoFile.objects.update(status=status, tries=tries, touched_at=timezone.now() - timedelta(minutes=2))
    with reads_as(reading()):
        rescue_photos()
    assert (PhotoFile.objects.get().status, Photo.objects.get().was_read) == ("read", was_read)


def a_minute_later(*readings):
    PhotoFile.objects.update(touched_at=timezone.now() - timedelta(minutes=2))
    with reads_as(*readings):
        rescue_photos()


def test_on_a_full_disk_a_scan_is_kept_and_says_why_until_there_is_room(scorer, night):
    files = [unread(scorer, night) for _ in "12"]
    with patch("os.fsync", side_effect=DISK_FULL):
        for _ in range(MAX_TRIES + 2):
            a_minute_later(reading())
    assert [photo.message[:16] for photo in Photo.objects.all()] == ["The disk is full"] * 2
    assert all(original_path(file).exists() for file in files)

    a_minute_later(reading())

    assert [photo.was_read for photo in Photo.objects.all()] == [True]  # Both held the same picture.
    assert not list(originals_folder().iterdir())


def test_a_database_that_is_down_uses_up_none_of_a_files_tries(scorer, night):
    unread(scorer, night)
    down = OperationalError("connection refused")
    with patch("league.files.photos.reading.raise_revisions", side_effect=down):
        for _ in range(MAX_TRIES + 2):
            a_minute_later()

    a_minute_later(reading())

    assert Photo.objects.get().was_read


def test_a_scan_that_there_is_no_room_for_is_refused_and_can_be_sent_again(scorer, night):
    content = jpeg()
    with (
        patch.object(Path, "write_bytes", side_effect=DISK_FULL),
        pytest.raises(Refused, match="disk is full"),
    ):
        send_file(scorer, night, upload(content))
    with reads_as(reading()):
        assert send_file(scorer, night, upload(content)).file.photos.get().was_read


def test_a_pdf_that_passes_a_cap_says_so_and_is_not_tried_again(scorer, night, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY", 150 * 2**20)

    file = send_file(scorer, night, upload(pdf_of_strokes(1_000_000))).file

    assert "more than 150 MB of memory" in file.photos.get().message
    assert (PhotoFile.objects.get().status, original_path(file).exists()) == ("read", False)


def test_a_waiting_file_is_read_though_the_clock_was_put_back(scorer, night):
    sent(scorer, night)
    waiting = unread(scorer, night)
    PhotoFile.objects.update(touched_at=timezone.now() + timedelta(hours=1))
    with reads_as(reading()):
        rescue_photos()
    assert waiting.photos.get().was_read


def test_a_file_that_was_lost_before_it_was_read_can_be_sent_again(scorer, night):
    content = jpeg()
    with patch("league.jobs.start"):
        original_path(send_file(scorer, night, upload(content)).file).unlink()
    PhotoFile.objects.update(touched_at=timezone.now() - timedelta(minutes=2))
    rescue_photos()
    assert "Send it again" in Photo.objects.get().message
    with reads_as(reading()):
        assert [send_file(scorer, night, upload(content)).is_new for _ in "12"] == [True, False]
    assert Photo.objects.get().was_read


def test_accepted_pictures_are_kept_for_a_year_and_others_for_a_month(scorer, night, tmp_path):
    accepted, other = sent(scorer, night, club.card_of(night, "A", "B")), sent(scorer, night)
    accept_photo(scorer, accepted, photo_input(accepted), base=0)
    for path in (tmp_path / "pictures").iterdir():
        os.utime(path, (0, 0))
    for days, kept in ((29, {accepted, other}), (31, {accepted}), (364, {accepted}), (366, set())):
        PhotoFile.objects.update(sent_at=timezone.now() - timedelta(days=days))
        forget_old_photos(timezone.now())
        assert set(Photo.objects.all()) == kept
        assert {path.stem for path in (tmp_path / "pictures").iterdir()} == {one.picture for one in kept}
    assert (PhotoFile.objects.count(), SheetVersion.objects.get().status) == (0, "counted")


@pytest.mark.slow
def test_a_site_loads_no_heavy_library_before_it_is_needed(tmp_path):
    program = (
        "import sys, league.wsgi, league.urls, league.tasks\n"
        "assert 'league.files.photos.reading' in sys.modules\n"
        "print(sorted({'celery', 'cv2', 'django.test', 'numpy', 'pypdfium2'} & set(sys.modules)))"
    )
    env = os.environ | {"SEVENMARKS_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "league.settings"}
    ran = subprocess.run(
        [sys.executable, "-c", program], env=env, capture_output=True, text=True, check=False
    )
    assert ran.stdout.strip() == "[]", ran.stderr


@pytest.mark.slow
def test_a_deleted_events_photo_goes_and_a_backup_brings_it_back(director, night, tmp_path):
    photo = sent(director, night, club.card_of(night, "A", "B"))
    backup, picture = backups.back_up(), tmp_path / "pictures" / f"{photo.picture}.jpg"
    go_ahead(delete_event, director, night)
    os.utime(picture, (0, 0))
    forget_old_photos(timezone.now())
    assert not picture.exists()
    backups.restore(backup)
    assert picture.exists()
    assert review_photo(Photo.objects.get()).ready


def test_a_file_that_another_program_holds_open_is_deleted_later(scorer, night):
    with patch.object(Path, "unlink", side_effect=PermissionError), reads_as(reading()):
        file = send_file(scorer, night, upload()).file
        os.utime(original_path(file), (0, 0))
        forget_old_photos(timezone.now())
    assert PhotoFile.objects.get().status == "read"

    forget_old_photos(timezone.now())

    assert not original_path(file).exists()
