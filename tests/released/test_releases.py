"""What each release stored still opens whole."""

import gzip
import json
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest
import requests

from league.caller import Caller
from league.files import backups
from league.models import Account, Event
from tests import club, playing
from tests.imports.steps import imported
from tests.released.keep import EXPORTED
from tests.released.meaning import as_far_as, losses, results_in, rows_of
from tests.support.product import ROOT

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
SHOW_STANDINGS = f"""
import json, sys
sys.path.append({str(ROOT)!r})
from tests.released.keep import public_standings
print(json.dumps(public_standings()))
"""


def standings_of(release):
    return json.loads((release / "standings.json").read_bytes())


def pictures_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.startswith("pictures/")}


def assert_whole(release, sevenmarks, env=None):
    """Check each fact, picture and standing. No site is serving, since one would tidy away what is old."""
    backup = sevenmarks("backup", env=env).stdout.strip()
    assert losses(rows_of(release / "backup.zip"), rows_of(backup)) == []
    assert pictures_of(backup) == pictures_of(release / "backup.zip")
    standings = results_in(standings_of(release))
    shown = results_in(json.loads(sevenmarks("shell", "-v0", "-c", SHOW_STANDINGS, env=env).stdout))
    assert as_far_as(standings, shown) == standings
    return backup


def assert_served(release, site):
    for slug in standings_of(release):
        assert requests.get(f"{site.url}/events/{slug}/", timeout=30).status_code == 200


def lay_out(release, data_dir):
    data_dir.mkdir()
    (data_dir / "club.sqlite3").write_bytes(gzip.decompress((release / "club.sqlite3.gz").read_bytes()))
    if (release / "pictures").exists():
        shutil.copytree(release / "pictures", data_dir / "pictures")


def test_this_version_is_kept_and_each_has_rows_in_every_table():
    assert version("sevenmarks") in [release.name for release in RELEASES]
    for release in RELEASES:
        assert [name for name, rows in rows_of(release / "backup.zip").items() if not rows] == []


@each_release
def test_its_database_migrates_whole(release, data_dir, sevenmarks):
    lay_out(release, data_dir)

    sevenmarks("migrate")

    assert_whole(release, sevenmarks)


@each_release
def test_the_site_starts_on_its_database(release, data_dir, start_site):
    lay_out(release, data_dir)

    assert_served(release, start_site())


@each_release
def test_its_backup_moves_to_postgresql_and_back(release, sevenmarks, start_site, postgres_url):
    hosted = {"DATABASE_URL": postgres_url}
    assert "Restored" in sevenmarks("restore", release / "backup.zip", env=hosted).stdout
    from_postgres = assert_whole(release, sevenmarks, hosted)
    add = "from league.models import Player; print(Player.objects.create(key='new').pk)"
    assert int(sevenmarks("shell", "-v0", "-c", add, env=hosted).stdout) > len(
        rows_of(from_postgres)["player"]
    )

    assert "Restored" in sevenmarks("restore", from_postgres).stdout
    assert_whole(release, sevenmarks)
    assert_served(release, start_site(env=hosted))


@each_release
@pytest.mark.parametrize(("name", "kind"), [("hands.csv", "hands"), ("schedule.xlsx", "scores")])
def test_its_exports_import(release, director, name, kind):
    imported(director, kind, (release / name).read_bytes())

    event = Event.objects.get(name=EXPORTED)
    rows = standings_of(release)[event.slug]["rows"]
    assert {name: (row.wins, row.scored, row.conceded) for name, row in club.table(event).items()} == {
        row["name"]: (row["wins"], row["scored"], row["conceded"]) for row in rows
    }


@each_release
@pytest.mark.slow
def test_the_events_that_it_left_half_played_are_finished(release, db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backups.restore(release / "backup.zip")
    director = Caller(Account.objects.get(username="Director"))
    begun = [event for event in Event.objects.all() if playing.due(event)]
    assert len(begun) >= 2

    for event in begun:
        played = {card.match.pk: card.match.results for card in playing.cards(event) if card.decided}
        # Some have hands on a pad or a sheet that waits, which is asked about.
        for card in playing.due(event):
            playing.play_match(director, card, confirmed=True)
        playing.run_to_the_end(director, event)
        assert played.items() <= {card.match.pk: card.match.results for card in playing.cards(event)}.items()


def move_seasons(tables, leaving_out=0):
    pairs = [(row["event_id"], row["season_id"]) for row in tables.pop("season_borrowed_events")]
    pairs += [(row["id"], season) for row in tables["event"] if (season := row.pop("season_id"))]
    tables["event_seasons"] = [
        {"id": pk, "event_id": event, "season_id": season}
        for pk, (event, season) in enumerate(pairs[leaving_out:])
    ]


def replace_column(rows, old, new, value=lambda cell: cell):
    for row in rows:
        row[new] = value(row.pop(old))


@pytest.mark.parametrize(
    ("migrate", "lost"),
    [
        (move_seasons, []),
        (lambda tables: move_seasons(tables, leaving_out=1), ["seasons of events.pairs"]),
        (lambda tables: replace_column(tables["event"], "place", "hall"), []),
        (lambda tables: replace_column(tables["event"], "name", "title", str.upper), ["event.name"]),
        (lambda tables: [row.update(version=1, running=[]) for row in tables["padhand"]], []),
        (lambda tables: tables["padhand"][0]["cells"].pop("bid"), ["padhand.cells"]),
        (lambda tables: tables["formername"].clear(), ["formername.id", "formername.key"]),
    ],
)
def test_a_fact_may_move_and_may_not_be_lost(migrate, lost):
    before, after = (rows_of(Path(__file__).parent / "1.1.0/backup.zip") for _ in range(2))

    migrate(after)

    assert losses(before, after)[:2] == lost
