"""Progressive play: winners move up a table, and partners change."""

from collections.abc import Collection, Sequence
from random import Random

from league.pairing.limits import Impossible
from league.pairing.resting import RestQueue
from league.pairing.rotation import check_partners
from league.pairing.seating import Seating, oppositions, pair, partnerships


def progressive(
    players: Sequence[int],
    *,
    seed: int,
    history: Sequence[Seating] = (),
    winners: Sequence[int | None] = (),
    apart: Collection[int] = (),
) -> Seating:
    """The next round, with the head table first.

    `winners` has the winning side at each table of the last round: 0 for North-South, 1 for East-West,
    or None to settle it by lot. Winners move up and losers stay, except at the head table, where the
    winners stay and the losers go to the foot. Those who come in take the seats of those who go out.
    """
    check_partners(players)
    random = Random(seed)
    out = RestQueue(players, history).take(len(players) % 4, random)
    playing = set(players) - set(out)
    moved = _moved(history[-1], winners, random) if history else []
    joining = sorted(playing.difference(moved))
    random.shuffle(joining)
    ladder = [
        player if player in playing else joining.pop() for player in moved if player in playing or joining
    ]
    ladder += joining
    tables = [ladder[start : start + 4] for start in range(0, len(ladder), 4)]
    _separate(tables, apart)

    last, partnered, opposed = partnerships(history[-1:]), partnerships(history), oppositions(history)

    def staleness(table: tuple[int, ...]) -> tuple[int, int, int]:
        sides = pair(table[0], table[2]), pair(table[1], table[3])
        return (
            sum(last[side] for side in sides),
            sum(partnered[side] ** 2 for side in sides),
            sum(opposed[pair(table[seat], table[seat - 1])] for seat in range(4)),
        )

    # Each table lists one incoming pair and then the other, so the last way of sitting leaves them whole.
    ways = [[(a, b, c, d), (a, b, d, c), (a, c, b, d)] for a, b, c, d in tables]
    return Seating(tuple(min(choices, key=staleness) for choices in ways), out)


def _moved(last: Seating, winners: Sequence[int | None], random: Random) -> list[int]:
    if len(winners) != len(last.tables) or not set(winners) <= {0, 1, None}:
        raise Impossible(
            f"Winners move up, so the next round needs a result from each of the {len(last.tables)} tables."
        )
    if not last.tables:
        return []
    sides = [random.randrange(2) if winner is None else winner for winner in winners]
    won = [table[side::2] for table, side in zip(last.tables, sides, strict=True)]
    lost = [table[1 - side :: 2] for table, side in zip(last.tables, sides, strict=True)]
    staying, arriving = [won[0], *lost[1:]], [*won[1:], lost[0]]
    return [player for stay, arrive in zip(staying, arriving, strict=True) for player in stay + arrive]


def _separate(tables: list[list[int]], apart: Collection[int]) -> None:
    """Trade each extra player who cannot move with someone from the nearest table that has none."""
    for number, table in enumerate(tables):
        for seat in [seat for seat, player in enumerate(table) if player in apart][1:]:
            clear = [index for index, other in enumerate(tables) if not any(one in apart for one in other)]
            if clear:
                _, nearest = min((abs(index - number), index) for index in clear)
                table[seat], tables[nearest][seat] = tables[nearest][seat], table[seat]
