"""`sevenmarks backup` and `restore` as real processes, on both databases."""

import shutil
import zipfile

import pytest

from league.files import backups
from league.files.backups.tables import known_migrations
from league.models import Player
from league.queries.sheets.inputs import SheetInput
from league.services.sheets.saving import save_sheet
from tests import club
from tests.laptop import damage_matches
from tests.support.product import ROOT

LATER_MIGRATION = """
from django.db import migrations

def rename(apps, editor):
    apps.get_model("league", "Event").objects.using(editor.connection.alias).update(place="Upgraded hall")

class Migration(migrations.Migration):
    dependencies = [("league", "{last}")]
    operations = [migrations.RunPython(rename)]
"""


@pytest.fixture
def archive(director, night, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "first"
    save_sheet(director, club.card_of(night, "A", "B").match, SheetInput(club.SEVEN_TWO), base=0)
    return backups.back_up()


def tables_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "manifest.json"}


def test_a_damaged_database_is_set_aside_and_replaced(sevenmarks, data_dir, archive):
    data_dir.mkdir()
    (data_dir / "club.sqlite3").write_bytes(b"not a database" * 100)

    done = sevenmarks("restore", archive)

    assert "The database was damaged" in done.stdout, done.stderr
    assert next(data_dir.glob("damaged-*")).read_bytes().startswith(b"not a database")
    assert tables_of(sevenmarks("backup").stdout.strip()) == tables_of(archive)


def test_a_database_that_opens_but_has_a_bad_page_is_replaced_too(sevenmarks, data_dir, archive):
    sevenmarks("restore", archive)
    damage_matches(data_dir / "club.sqlite3")

    done = sevenmarks("restore", archive)

    assert "The database was damaged" in done.stdout, done.stderr


def test_a_restore_on_postgresql_hands_out_no_id_again(sevenmarks, postgres_url, archive):
    hosted = {"DATABASE_URL": postgres_url}
    add_restore_add = (
        "from pathlib import Path; from league.files.backups import restore; "
        "from league.models import Player; print(Player.objects.create(key='lost').pk); "
        f"restore(Path({str(archive)!r})); print(Player.objects.create(key='new').pk)"
    )
    sevenmarks("restore", archive, env=hosted)

    lost, new = map(int, sevenmarks("shell", "-v0", "-c", add_restore_add, env=hosted).stdout.split())

    assert new > lost > Player.objects.latest("pk").pk


def test_a_wrong_file_is_refused_before_any_database_is_made(sevenmarks, data_dir):
    done = sevenmarks("restore", __file__)

    assert done.returncode == 1
    assert "not a Seven Marks backup" in done.stderr
    assert not (data_dir / "club.sqlite3").exists()


def test_a_later_release_backs_up_before_migrating_and_opens_older_archives(
    sevenmarks, data_dir, archive, tmp_path
):
    later = tmp_path / "later"
    shutil.copytree(ROOT / "league", later / "league", ignore=shutil.ignore_patterns("__pycache__"))
    (later / "league/migrations/9000_later.py").write_text(
        LATER_MIGRATION.format(last=known_migrations()[-1])
    )
    upgraded = {"PYTHONPATH": later}
    sevenmarks("restore", archive)

    assert "9000_later" in sevenmarks("migrate", env=upgraded).stdout

    (kept,) = (data_dir / "backups").glob("*-before-upgrade.zip")
    assert tables_of(kept) == tables_of(archive)
    assert sevenmarks("restore", kept.name, env=upgraded).returncode == 0
    newer = sevenmarks("backup", env=upgraded).stdout.strip()
    assert b"Upgraded hall" in tables_of(newer)["tables/event.jsonl"]
    assert "newer Seven Marks" in sevenmarks("restore", newer).stderr
