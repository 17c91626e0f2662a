"""Who a row says was at the table."""

from collections.abc import Sequence

from league.errors import Refused
from league.imports.planning.event_draft import EventDraft, Participants
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import Directory, Member, PlayerDraft, key_of, partners_in
from league.models import Outcome

_SIDE_WORDS = ("a", "b", "c", "d")
_SEAT_WORDS = ("north", "east", "south", "west")
_NOBODY = ("", "draw", "drawn", "tie", "tied", "none", "nobody", "-")


def company_of(game: FiledGame, night: EventDraft, names: Directory) -> Participants:
    """A team's seat is empty where the row does not say who sat in it."""
    alone = night.rules.is_draw_game
    if night.event.of_teams:
        company = _teams(game, night, names)
    else:
        people = tuple(map(names.person, _seated_names(game, alone=alone)))
        company = Participants(people, people, alone)
    refuse_twice(company.members)
    refuse_twice(company.people)
    return company


def refuse_twice(present: Sequence[Member | None]) -> None:
    if twice := next((one for one in present if one and present.count(one) > 1), None):
        raise Refused(f"{twice} is in this game twice.")


def with_usual_players(company: Participants, night: EventDraft, names: Directory) -> Participants:
    """A team's seats that the row leaves empty go to those of its players who are not seated yet."""
    step = len(company.members)
    people = list(company.people) or [None] * (2 * step if night.event.of_teams else step)
    for side, member in enumerate(company.members):
        if isinstance(member, PlayerDraft):
            people[side] = member
            continue
        entrant = night.entrants.get(member)
        entered = [names.people[pk] for pk in entrant.lineup if pk] if entrant and entrant.pk else []
        usual = (person for person in entered or member.people if person not in company.people)
        people[side::step] = [person or next(usual, None) for person in people[side::step]]
    return company._replace(people=tuple(people))


def side_named(written: str, company: Participants, game: FiledGame) -> int | None:
    """The side that a `winner` cell means: by its name, one of its players, its letter or its seats."""
    key, count = key_of(written), len(company.sides)
    for labels in (
        [company.side_name(index) for index in range(count)],
        game.teams,
        game.seats,
        _SIDE_WORDS[:count],
        _SEAT_WORDS[: len(company.people)],
        "nesw"[: len(company.people)],
        ("ns", "ew"),
        ("team a", "team b"),
        ("team_a", "team_b"),
        ("home", "away"),
    ):
        if key and key in (keys := [key_of(label) for label in labels]):
            return keys.index(key) % count
    if key in _NOBODY:
        return None
    raise Refused(f"The winner is “{written[:60]}”, who is not in this game. Write the side’s name, A or B.")


def _teams(game: FiledGame, night: EventDraft, names: Directory) -> Participants:
    people: list[PlayerDraft | None] = [names.person(name) if name else None for name in game.seats]
    members: list[Member] = []
    for side in range(1 if game.ending == Outcome.BYE else 2):
        written, own = game.teams[side], [person for person in people[side::2] if person]
        if not written and len(own) < 2:
            raise Refused(f"team_{'ab'[side]} is empty. Name the team, or write “bye” as the ending.")
        refuse_twice(own)
        pair = names.pair(written, own)
        # Two teams can go by the same players' names, and then it is the one that is in the event.
        if pair not in night.entrants:
            twins = (one for one in night.entrants if one.row.key == pair.row.key)
            members.append(next(twins, pair))
        else:
            members.append(pair)
    return Participants(tuple(members), tuple(people if len(members) > 1 else people[::2]), False)


def _seated_names(game: FiledGame, *, alone: bool) -> list[str]:
    seats = list(game.seats)
    if not any(seats):
        sides = [partners_in(team) for team in game.teams]
        seats = [name for row in zip(*sides, strict=True) for name in row] if all(sides) else list(game.teams)
    named = [name for name in seats if name]
    if game.ending == Outcome.BYE:
        if len(named) != 1:
            raise Refused("Give each person who sits out a row of their own.")
    elif alone and (len(named) < 2 or seats[: len(named)] != named):
        raise Refused("The draw game has two to four players. Name them from north on, with no gap.")
    elif not alone and len(named) != 4:
        raise Refused("This event ranks each person, so a game needs north, east, south and west.")
    return named
