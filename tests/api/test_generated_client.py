"""A client that openapi-python-client makes from the schema."""

import importlib
import json
import subprocess
import sys

import pytest
from django.core.management import call_command

from league.services.club.accounts import create_token


@pytest.fixture
def generated(real_programs, db, tmp_path, monkeypatch):
    """Imports a module of the client. The generator warns of anything that it drops, and that fails."""
    schema, config = tmp_path / "schema.json", tmp_path / "config.json"
    call_command("spectacular", format="openapi-json", file=str(schema))
    paths = json.loads(schema.read_text(encoding="utf-8"))["paths"]
    answers = (
        answer for path in paths.values() for one in path.values() for answer in one["responses"].values()
    )
    kinds = {kind for answer in answers for kind in answer.get("content", ())}
    # The generator knows one type of binary file, so it is told that the others are the same.
    files = [kind for kind in kinds if kind != "application/json" and not kind.startswith("text/")]
    overrides = dict.fromkeys(files, "application/octet-stream")
    config.write_text(json.dumps({"post_hooks": [], "content_type_overrides": overrides}))
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--meta=none", "--fail-on-warning"]
    places = [f"--path={schema}", f"--config={config}", f"--output-path={tmp_path / 'club_client'}"]
    made = subprocess.run([*command, *places], capture_output=True, text=True, check=False)
    assert made.returncode == 0, made.stdout + made.stderr
    monkeypatch.syspath_prepend(tmp_path)
    return lambda name: importlib.import_module(f"club_client.{name}")


def test_a_generated_client_runs_a_night(generated, live_server, director):
    models, token = generated("models"), create_token(director, "Generated")[1]

    with generated("client").AuthenticatedClient(live_server.url, token) as client:

        def call(operation, *route, **options):
            answer = generated(f"api.{operation}").sync(*route, client=client, **options)
            assert not isinstance(answer, models.Error), answer
            return answer

        event = call("events.events_create", body=models.NewEventRequest(name="Tuesday"))
        assert isinstance(event, models.Event)
        slug, teams = event.slug, models.AttendanceRequest(names="Aces\nDeuces\nTreys\nFours")
        call("entrants.events_entrants_attendance_create", slug, body=teams)
        (stage,) = call("stages.events_stages_list", slug).results
        draw = call("draws.events_draws_create", slug, body=models.NewDrawRequest(stage=stage.id))
        call("draws.events_draws_publish_create", slug, draw.id)
        for match in call("matches.events_matches_list", slug).results:
            game = call("sheets.events_matches_games_retrieve", slug, match.id, 1)
            final = [7, 2] if match.sides[0].name < match.sides[1].name else [2, 7]
            sheet = models.SaveSheetRequest(base=game.latest, basis=game.basis, final=final)
            call("sheets.events_matches_games_versions_create", slug, match.id, 1, body=sheet)
        rows = call("standings.events_standings_retrieve", slug).rows

    assert [(row.name, row.wins) for row in rows] == [("Aces", 3), ("Deuces", 2), ("Fours", 1), ("Treys", 0)]
