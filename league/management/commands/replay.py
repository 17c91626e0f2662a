"""`sevenmarks replay`: referee the hands in a file."""

import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from league.files.tables.reader import naming_file, read_path
from league.management.hands_file import read_hands
from league.management.rules_file import add_rules_option, load_rules
from league.management.tool import ToolCommand, add_file_argument
from scoring import LAYDOWN_STEPS, DrawVerdict, Verdict, referee


class Command(ToolCommand):
    help = (
        "Replay each hand in a file, and rule on any lay-down "
        f"(searching at most {LAYDOWN_STEPS:,} steps). Exits with 1 if any hand has an error."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_argument(parser, "JSON Lines, with a hand on each line")
        add_rules_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules = load_rules(options["rules"])
        with naming_file(options["file"]):
            records = read_hands(read_path(options["file"]), options["encoding"])
        all_ok = True
        for record in records:
            verdict = referee(record, rules)
            all_ok &= verdict.ok
            if options["json"]:
                self.write_json({"id": record["id"], **verdict.as_json()})
                continue
            label = "".join(filter(str.isprintable, str(record["id"])))
            self.stdout.write(f"Hand {label}{'' if verdict.ok else ' has an error'}. {verdict.message}")
            for line in _tricks(verdict) if isinstance(verdict, Verdict) else _moves(verdict):
                self.stdout.write(f"  {line}")
        if not all_ok:
            sys.exit(1)


def _tricks(verdict: Verdict) -> Iterator[str]:
    for number, trick in enumerate(verdict.tricks, 1):
        plays = "  ".join(f"{seat} {domino}" for seat, domino in trick.plays)
        yield f"{number}. {plays}   {trick.winner} takes {trick.points}. {trick.why}"
    if verdict.on_table:
        yield f"{len(verdict.tricks) + 1}. " + "  ".join(
            f"{seat} {domino}" for seat, domino in verdict.on_table
        )
    for title, score in (("Score", verdict.score), ("Penalty", verdict.penalty)):
        if score:
            yield f"{title}: NS {score[0]}, EW {score[1]}"


def _moves(verdict: DrawVerdict) -> Iterator[str]:
    for number, (seat, move) in enumerate(verdict.moves, 1):
        yield f"{number}. Player {seat + 1}: {move}"
    if verdict.left:
        yield f"Pips left: {', '.join(map(str, verdict.left))}"
