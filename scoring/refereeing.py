"""The referee's two jobs for either game: rule on a recorded hand, and hold it against a sheet."""

from collections.abc import Iterator, Sequence

from scoring.bids import MARK, PASS
from scoring.draw_replay import DrawHand, DrawVerdict, replay_draw
from scoring.errors import ScoringError
from scoring.hands import Contract, Hand
from scoring.rules import STRAIGHT, Rules
from scoring.seats import SIDES
from scoring.sheets import DRAW_COLUMNS, Finding, Line, Severity, finding_for
from scoring.texas_replay import Verdict, replay
from scoring.trumps import Trump

# A column, what the sheet says there, and what the replay shows.
Difference = tuple[str, object, object]


def referee(data: object, rules: Rules = STRAIGHT, names: Sequence[str] = ()) -> Verdict | DrawVerdict:
    """Read a hand from JSON data and replay it. Bad data gives a verdict that is not `ok`, never an error."""
    try:
        if rules.is_draw_game:
            return replay_draw(DrawHand.from_json(data), rules, names)
        return replay(Hand.from_json(data, rules), rules, names)
    except ScoringError as error:
        return (DrawVerdict if rules.is_draw_game else Verdict)(False, str(error), play=error.play)


def compare_replay(
    verdict: Verdict | DrawVerdict, line: Line, rules: Rules = STRAIGHT, hand: int | None = None
) -> tuple[Finding, ...]:
    """Where a replay and one of a report's `lines` disagree; `hand` numbers the findings."""
    shows_penalty = isinstance(verdict, Verdict) and verdict.offenders is not None
    if not verdict.ok and not shows_penalty:
        text = f"the replay cannot be right. {verdict.message}"
        return (finding_for(Severity.ERROR, "replay", hand, None, text),)
    if isinstance(verdict, Verdict):
        decided = shows_penalty or verdict.contract is None or verdict.made is not None
        differences = _texas_differences(verdict, line, rules)
    else:
        decided = verdict.score is not None
        differences = _draw_differences(verdict, line) if decided else iter(())
    findings = []
    for field, written, shown in differences:
        text = f"under {field} the sheet has {written}, but the replay shows {shown}."
        findings.append(finding_for(Severity.ERROR, "replay", hand, field, text))
    if not decided:
        text = "the replay stops before the hand is decided."
        findings.append(finding_for(Severity.WARNING, "replay_stops_short", hand, None, text))
    return tuple(findings)


def _texas_differences(verdict: Verdict, line: Line, rules: Rules) -> Iterator[Difference]:
    cells, contract = line.cells, verdict.contract
    shown = {"bid": str(contract.bid if contract else PASS)}
    if verdict.hand:
        shown |= {"shaker": str(verdict.hand.shaker), "bids": " ".join(map(str, verdict.hand.bids))}
    yield from (
        (field, cells[field], text) for field, text in shown.items() if cells.get(field, text) != text
    )
    if contract is None or cells.get("bid") == "pass":
        return
    if line.bidder not in (None, contract.bidder) or line.bidding_side not in (None, contract.bidder.side):
        yield "bidder", cells.get("bidder", "another seat"), contract.bidder
    if line.trump and rules.as_played(Trump.parse(line.trump)) != contract.trump:
        yield "trump", rules.as_played(Trump.parse(line.trump)).spoken, contract.trump.spoken
    outcomes = {True: "made", False: "set", None: None}
    written = cells.get("result") or outcomes[line.made]
    result = outcomes[verdict.made] if verdict.offenders is None else f"penalty {SIDES[verdict.offenders]}"
    if written and result and written != result:
        yield "result", written, result
    yield from _taken_differences(verdict, contract, line)


def _taken_differences(verdict: Verdict, contract: Contract, line: Line) -> Iterator[Difference]:
    """Where a row's points or tricks disagree with a replay. One that stops early leaves the rest open."""
    side = contract.bidder.side
    unplayed = 7 - len(verdict.tricks)
    taken = {
        "took": (verdict.points[side], MARK - sum(verdict.points) if unplayed else 0),
        "tricks": (sum(trick.winner.side == side for trick in verdict.tricks), unplayed),
    }
    for field, (least, undecided) in taken.items():
        written = line.cells.get(field)
        if written and written not in map(str, range(least, least + undecided + 1)):
            yield field, written, f"{least} to {least + undecided}" if undecided else least


def _draw_differences(verdict: DrawVerdict, line: Line) -> Iterator[Difference]:
    out = None if verdict.out is None else str(verdict.out + 1)
    if line.cells.get("out") != out:
        yield "out", line.cells.get("out", "nobody"), out or "a blocked hand"
    for seat, field in enumerate(DRAW_COLUMNS[1:]):
        pips = str(verdict.left[seat]) if seat < len(verdict.left) else None
        written = line.cells.get(field, "0" if seat == verdict.out else None)
        if written != pips:
            yield field, written or "nothing", pips or "an empty seat"
