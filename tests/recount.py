"""Everyone's totals counted again from the seats and sheets, sharing no code with the product's count."""

from collections import Counter, defaultdict

from league.models import Match, Seat, SheetVersion, StageEntry


def recount(event):
    """{stage id: {entrant id: Counter of played, wins, draws, scored and conceded}}"""
    matches = Match.objects.filter(round__stage__event=event, round__status="published")
    sides = defaultdict(lambda: defaultdict(set))
    for match, index, entrant in Seat.objects.filter(side__match__in=matches).values_list(
        "side__match", "side__index", "entrant"
    ):
        sides[match][index].add(entrant)
    sheets = defaultdict(list)
    counted = SheetVersion.objects.filter(game__match__in=matches, status="counted").select_related("game")
    for sheet in counted.exclude(outcome="not_played").order_by("game__number"):
        sheets[sheet.game.match_id].append(sheet)
    left = set(event.entrants.filter(withdrawn=True).values_list("pk", flat=True))
    voided = set(StageEntry.objects.filter(voided=True).values_list("stage", "entrant"))

    totals = defaultdict(lambda: defaultdict(Counter))
    open_rounds, played_rounds, byes = defaultdict(set), defaultdict(set), []
    for match in matches.select_related("round__stage"):
        stage, seated = match.round.stage, sides[match.pk]
        everyone = set().union(*seated.values())
        if match.table is None:
            byes.append((match, *everyone))
        elif len(seated) > 1:
            ending, winner, scores = _ending(event, match, seated, sheets[match.pk], left)
            if any(sheet.score and sheet.game.number == 1 for sheet in sheets[match.pk]):
                played_rounds[stage.pk].add(match.round.number)
            if any((stage.pk, entrant) in voided for entrant in everyone) or ending == "void":
                continue
            if ending == "open":
                open_rounds[stage.pk].add(match.round.number)
            else:
                _credit(totals[stage.pk], seated, ending, winner, scores)
            if ending == "double_forfeit":
                _charge(totals[stage.pk], event, match, seated, scores)

    for match, entrant in byes:
        if _is_spare(match, entrant, byes, matches, sides):
            continue
        stage, number = match.round.stage, match.round.number
        come = number in played_rounds[stage.pk] or all(number < other for other in open_rounds[stage.pk])
        # Only the match records whether a bye was still to come when its holder left.
        forgone = entrant in left and match.outcome == "void"
        if event.bye_for is not None and not _mixes(stage) and come and not forgone:
            games = match.round.best_of // 2 + 1
            totals[stage.pk][entrant].update(
                played=1, wins=1, scored=games * event.bye_for, conceded=games * event.bye_against
            )
    return totals


def _is_spare(bye, entrant, byes, matches, sides):
    """Whether a round robin's bye is one more than its holder can fairly score."""
    if bye.round.stage.format not in ("round_robin", "pools"):
        return False
    group = list(matches.filter(round__stage=bye.round.stage, pool=bye.pool).select_related("round"))
    rests = [(match.round.number, holder) for match, holder in byes if match in group]
    seated = {match: set().union(*sides[match.pk].values()) for match in group}
    field = set().union(*(who for match, who in seated.items() if match.round.number >= max(rests)[0]))
    tables = [who for match, who in seated.items() if match.table]
    allowed = min(sum(holder == one for _, holder in rests) for one in field)
    meetings = {tables.count({one, other}) for one in field for other in field - {one}}
    if len(meetings) > 1 or meetings == {0}:
        most = max(sum(one in table for table in tables) for one in field)
        allowed += max(0, most - sum(entrant in table for table in tables))
    return sum(holder == entrant and number <= bye.round.number for number, holder in rests) > allowed


def _charge(totals, event, match, seated, scores):
    for index, entrants in seated.items():
        owed = match.round.best_of // 2 + 1 - sum(score[index] < max(score) for score in scores)
        for entrant in entrants:
            totals[entrant].update(conceded=owed * event.rules.target)


def _mixes(stage):
    return stage.format in ("rotating", "progressive")


def _ending(event, match, seated, sheets, left):
    needed, scores, winners = match.round.best_of // 2 + 1, [], []

    def forfeit(winner):
        given = [event.rules.target if index == winner else 0 for index in range(len(seated))]
        return "won", winner, scores + [given] * (needed - winners.count(winner))

    for sheet in sheets:
        if sheet.outcome == "forfeit":
            return forfeit(sheet.winner)
        if sheet.outcome in ("void", "double_forfeit"):
            return sheet.outcome, None, scores
        if sheet.game.number != len(scores) + 1:
            continue
        scores.append(sheet.score)
        winners.append(sheet.winner)
        won = [winners.count(index) for index in range(len(seated))]
        if max(won) == needed or len(scores) == match.round.best_of:
            alone = won.count(max(won)) == 1
            return ("won", won.index(max(won)), scores) if alone else ("drawn", None, scores)
    here = [index for index, entrants in seated.items() if not entrants & left]
    if len(here) == len(seated):
        return "open", None, scores
    if _mixes(match.round.stage) or sum(map(len, seated.values())) > 2:
        return "void", None, scores
    return forfeit(here[0]) if here else ("double_forfeit", None, scores)


def _credit(totals, seated, ending, winner, scores):
    sums = [sum(score[index] for score in scores) for index in range(len(seated))]
    for index, entrants in seated.items():
        for entrant in entrants:
            totals[entrant].update(
                played=1,
                wins=int(index == winner),
                draws=int(ending == "drawn" and (len(seated) == 2 or sums[index] == max(sums))),
                scored=sums[index],
                conceded=sum(max(score[:index] + score[index + 1 :]) for score in scores),
            )
