"""Time the import of a big club's ten years, hand by hand, into an empty SQLite club.

python benchmarks/imports.py [--events 500]
"""

import argparse
import datetime
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator

TEAMS, ROUNDS = 16, 5


def ten_years(events: int) -> Iterator[str]:
    rng = random.Random(42)
    yield "event,date,round,team_a,team_b,shaker,bidder,bid,trump,result,ns,ew"
    for week in range(events):
        date = datetime.date(2016, 1, 5) + datetime.timedelta(weeks=week)
        for round_ in range(1, ROUNDS + 1):
            teams = [f"Sample team {number}" for number in rng.sample(range(40), TEAMS)]
            for first, second in zip(teams[::2], teams[1::2], strict=True):
                for hand in _game(rng):
                    yield f"Sample night,{date},{round_},{first},{second},{hand}"


def _game(rng: random.Random) -> Iterator[str]:
    score, shaker = [0, 0], 0
    while max(score) < 7:
        bidder, made, bid = rng.randrange(4), rng.random() < 0.7, rng.choice([30, 30, 31, 32, 34, 35, 42, 84])
        score[bidder % 2 if made else 1 - bidder % 2] += 2 if bid == 84 else 1
        shaker = (shaker + 1) % 4
        result = "made" if made else "set"
        yield f"{'NESW'[shaker]},{'NESW'[bidder]},{bid},{rng.randrange(7)},{result},{score[0]},{score[1]}"


def timed(label: str, work: Callable[[], object]) -> None:
    clock, processor = time.perf_counter(), time.process_time()
    work()
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    print(f"{label:32}{clock:6.1f} s ({processor:.1f} s of processor)", flush=True)


def measure(events: int) -> None:
    from league.imports import uploads
    from league.imports.running import plan_import, run_import
    from league.management.storage import prepare_database
    from league.models import Account, Game, Hand, Role

    prepare_database()
    director = Account.objects.create(username="Sample director", role=Role.DIRECTOR)
    content = "\n".join(ten_years(events)).encode()
    upload = uploads.upload_file(director, "hands", "sample.csv", content, published=True)
    timed("Preview", lambda: run_import(upload.pk))
    uploads.confirm_import(director, upload)
    plan = plan_import(upload)
    timed("Writing, with the lock held", lambda: uploads.apply_plan(upload, plan))
    again = uploads.upload_file(director, "hands", "sample.csv", content)
    timed("Preview of the same file again", lambda: run_import(again.pk))
    again.refresh_from_db()
    games, hands = Game.objects.count(), Hand.objects.count()
    print(f"{len(content) / 1e6:.1f} MB, {events} events, {games:,} games, {hands:,} hands")
    print(f"Unchanged the second time: {again.counts['unchanged']:,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=500)
    events = parser.parse_args().events
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="league.settings", SEVENMARKS_DATA_DIR=folder)
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        import django

        django.setup()
        measure(events)


if __name__ == "__main__":
    main()
