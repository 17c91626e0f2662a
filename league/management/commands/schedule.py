from typing import Any

from django.core.management.base import CommandParser

from league.errors import Unreadable
from league.limits import MAX_ENTRANTS
from league.management.tool import ToolCommand
from league.pairing import Impossible, describe, rotating, round_robin


class Command(ToolCommand):
    help = "Print a round robin for teams, or a schedule of rotating partners. Entrants are numbered from 1."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("format", choices=("round-robin", "rotating"))
        parser.add_argument(
            "--entrants", type=int, required=True, metavar="N", help="how many teams or players"
        )
        parser.add_argument("--rounds", type=int, metavar="R", help="how many rounds (default: a full cycle)")
        parser.add_argument(
            "--seed", type=int, default=1, metavar="S", help="another seed gives another draw"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        count, partners = options["entrants"], options["format"] == "rotating"
        if not 0 <= count <= MAX_ENTRANTS:
            raise Unreadable(f"--entrants should be from 2 to {MAX_ENTRANTS}, not {count}.")
        draw = rotating if partners else round_robin
        try:
            seatings = draw(range(1, count + 1), seed=options["seed"], rounds=options["rounds"])
        except Impossible as error:
            raise Unreadable(str(error)) from None
        if options["json"]:
            for number, seating in enumerate(seatings, 1):
                self.write_json({"round": number, "tables": seating.tables, "out": seating.out})
            return
        for number, seating in enumerate(seatings, 1):
            self.stdout.write(f"Round {number}")
            for place, table in enumerate(seating.tables, 1):
                sides = (" and ".join(map(str, table[side::2])) for side in (0, 1))
                self.stdout.write(f"  Table {place}: {' against '.join(sides)}")
            if seating.out:
                self.stdout.write(
                    f"  {'Sitting out' if partners else 'Bye'}: {', '.join(map(str, seating.out))}"
                )
        noun = "Player" if partners else "Team"
        self.stdout.write("\n" + " ".join(describe(seatings, lambda one: f"{noun} {one}", partners=partners)))
