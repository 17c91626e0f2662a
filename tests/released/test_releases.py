"""What each release stored still opens whole, and what it promised to programs still holds."""

import copy
import gzip
import json
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest
import requests

from league.models import Event
from tests import club
from tests.imports.steps import imported
from tests.released.keep import EXPORTED, api_schema
from tests.released.surface import api_breaks, surface, surface_breaks
from tests.support.product import ROOT

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
SHOW_STANDINGS = f"""
import json, sys
sys.path.append({str(ROOT)!r})
from tests.released.keep import public_standings
print(json.dumps(public_standings()))
"""


def kept(release, name):
    content = (release / name).read_bytes()
    return json.loads(gzip.decompress(content) if name.endswith(".gz") else content)


def rows_of(path):
    with zipfile.ZipFile(path) as archive:
        return {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"tables/{name}.jsonl").splitlines()
            ]
            for name, table in json.loads(archive.read("manifest.json"))["tables"].items()
        }


def as_far_as(old, new):
    """`new`, without the keys that it has gained."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def pictures_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.startswith("pictures/")}


def assert_whole(release, sevenmarks, env=None):
    """Every cell, picture and standing. No site is serving, since one would tidy away what has grown old."""
    backup = sevenmarks("backup", env=env).stdout.strip()
    before = rows_of(release / "backup.zip")
    assert as_far_as(before, rows_of(backup)) == before
    assert pictures_of(backup) == pictures_of(release / "backup.zip")
    standings = kept(release, "standings.json")
    shown = json.loads(sevenmarks("shell", "-v0", "-c", SHOW_STANDINGS, env=env).stdout)
    assert as_far_as(standings, shown) == standings
    return backup


def assert_served(release, site):
    for slug in kept(release, "standings.json"):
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
    rows = kept(release, "standings.json")[event.slug]["rows"]
    assert {name: (row.wins, row.scored, row.conceded) for name, row in club.table(event).items()} == {
        row["name"]: (row["wins"], row["scored"], row["conceded"]) for row in rows
    }


@each_release
def test_programs_written_for_it_still_work(release):
    assert list(surface_breaks(kept(release, "surface.json"), surface())) == []
    assert list(api_breaks(kept(release, "openapi.json.gz"), api_schema())) == []


def test_a_changed_name_argument_flag_or_page_is_noticed():
    old = kept(RELEASES[0], "surface.json")
    new = copy.deepcopy(old)
    new["pages"].remove("healthz")
    new["commands"]["serve"].remove("--lan")
    del new["python"]["Report.ok"]
    new["python"]["check_sheet"].append(["strict", "KEYWORD_ONLY", True])
    new["python"]["mend"].append(["harmless", "KEYWORD_ONLY", False])

    assert list(surface_breaks(old, new)) == [
        "the page healthz is gone",
        "serve --lan is gone",
        "scoring.Report.ok is gone",
        "scoring.check_sheet no longer takes the same arguments",
    ]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda api, shapes: api["paths"]["/api/v1/club/"].pop("get"), "GET /api/v1/club/ is gone"),
        (lambda api, shapes: shapes["Club"]["properties"].pop("paper"), "paper is gone"),
        (lambda api, shapes: shapes.pop("EventRules"), "the component EventRules is gone"),
        (lambda api, shapes: shapes["Club"]["properties"]["name"].update(nullable=True), "another type"),
        (lambda api, shapes: shapes["PatchedClubRequest"].update(required=["name"]), "now needs"),
        (
            lambda api, shapes: shapes["PatchedClubRequest"]["properties"]["paper"]["enum"].pop(),
            "fewer values",
        ),
        (
            lambda api, shapes: shapes["PatchedClubRequest"]["properties"]["name"].update(maxLength=5),
            "tighter",
        ),
    ],
)
def test_a_narrower_api_is_noticed(change, said):
    old = kept(RELEASES[0], "openapi.json.gz")
    new = copy.deepcopy(old)

    change(new, new["components"]["schemas"])

    assert said in next(api_breaks(old, new))
