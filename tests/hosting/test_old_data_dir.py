import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from league.hosting import data_dir, old_data_dir
from league.hosting.old_data_dir import copy_club, has_club, latest_club

STORE = "Packages/PythonSoftwareFoundation.Python.3.12_sample/LocalCache/Local/sevenmarks"


def club_in(folder, name):
    (folder / "backups").mkdir(parents=True)
    (folder / "backups/one.zip").write_text(name)
    (folder / "secret-key").write_text(name)
    with closing(sqlite3.connect(folder / "club.sqlite3")) as database:
        database.execute(f"CREATE TABLE {name} (n)")
    return folder


def tables(folder):
    with closing(sqlite3.connect(folder / "club.sqlite3")) as database:
        return [name for (name,) in database.execute("SELECT name FROM sqlite_master")]


def test_on_windows_the_data_folder_is_outside_appdata(monkeypatch):
    monkeypatch.delenv("SEVENMARKS_DATA_DIR")
    monkeypatch.setattr("sys.platform", "win32")

    assert data_dir.find_data_dir(demo=False) == data_dir.Path.home() / "Seven Marks"


def test_the_club_last_used_is_found_even_in_the_stores_appdata(tmp_path):
    os.utime(club_in(tmp_path / "sevenmarks", "abandoned") / "club.sqlite3", (0, 0))

    assert club_in(tmp_path / STORE, "used") == latest_club(tmp_path)


def test_a_club_is_copied_once_with_what_its_log_holds(tmp_path):
    old, new = club_in(tmp_path / "old", "first"), tmp_path
    with closing(sqlite3.connect(old / "club.sqlite3")) as still_open:
        still_open.executescript("PRAGMA journal_mode=WAL; CREATE TABLE logged (n)")
        copy_club(old, new)
        still_open.execute("CREATE TABLE later (n)")
    copy_club(old, new)

    assert (tables(new), tables(old)) == (["first", "logged"], ["first", "logged", "later"])
    assert (new / "secret-key").read_text() == (new / "backups/one.zip").read_text() == "first"


def test_a_copy_that_is_cut_short_leaves_no_club(tmp_path, monkeypatch):
    def half(old, draft):
        shutil.copy(old, draft)
        raise OSError

    monkeypatch.setattr(old_data_dir, "_copy_database", half)

    with pytest.raises(OSError):  # noqa: PT011
        copy_club(club_in(tmp_path / "old", "first"), tmp_path)
    assert not has_club(tmp_path)
