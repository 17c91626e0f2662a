"""Hands and games played at random within the rules, and short ways to write sheets."""

from scoring import DOMINOES, Auction, Rules, Seat, Sheet, check_sheet, referee
from scoring.auction import trump_objection
from scoring.hands import Contract, Position

STRAIGHT, BASIC, POINTS, OPEN, DRAW = map(Rules.preset, ("straight", "basic", "points", "open", "draw"))


def rows(header, *lines):
    """rows("bidder bid result", "N 30 made"); a dot is an empty cell, an underscore a space."""
    return [
        {
            name: text.replace("_", " ")
            for name, text in zip(header.split(), line.split(), strict=False)
            if text != "."
        }
        for line in lines
    ]


def check(header, *lines, rules=STRAIGHT, **sheet):
    return check_sheet(Sheet(rows(header, *lines), **sheet), rules)


def errors(report):
    return [(finding.hand, finding.code) for finding in report.findings if finding.is_error]


def dealt(random, players=4):
    dominoes = random.sample(DOMINOES, 28)
    return tuple(tuple(dominoes[7 * seat : 7 * seat + 7]) for seat in range(players))


def bid_for(random, rules, shaker, deal):
    auction = Auction(rules)
    while not auction.is_complete:
        doubles = sum(domino.is_double for domino in deal[shaker.left(len(auction.bids) + 1)])
        legal = [bid for bid in auction.legal_bids() if bid.doubles_needed <= doubles]
        auction = auction.after(legal[0] if random.random() < 0.55 else random.choice(legal))
    return auction


def played_hand(random, rules, shaker=Seat.N):
    """The JSON record of a hand played to the last trick."""
    deal = dealt(random)
    auction = bid_for(random, rules, shaker, deal)
    record = {
        "shaker": str(shaker),
        "deal": {str(seat): list(map(str, deal[seat])) for seat in Seat},
        "bids": list(map(str, auction.bids)),
    }
    if auction.winner is None:
        return record
    bid, bidder = auction.high_bid, shaker.left(auction.winner + 1)
    trump = random.choice(
        [t for t in rules.trumps() if not trump_objection(t, bid, rules, forced=auction.was_forced)]
    )
    leader = bidder.partner if bid.name and rules.plunge_leader == "partner" else bidder
    position = Position(Contract(bidder, bid, rules.as_played(trump)), deal, leader)
    plays = []
    while position.legal_plays:
        plays.append(random.choice(position.legal_plays))
        position = position.after(plays[-1])
    return {**record, "trump": str(trump), "plays": list(map(str, plays))}


def played_draw_hand(random, rules, players):
    deal = dealt(random, players)
    boneyard = [domino for domino in random.sample(DOMINOES, 28) if not any(domino in held for held in deal)]
    record = {
        "deal": [list(map(str, held)) for held in deal],
        "boneyard": list(map(str, boneyard)),
        "plays": [],
    }
    while legal := referee(record, rules).legal_plays:
        record["plays"].append(str(random.choice(legal)))
    return record


def row_of(record, verdict):
    """Everything that a careful scorer could write about a hand."""
    row = {"shaker": record["shaker"], "bids": " ".join(record["bids"]), "bid": "pass"}
    if contract := verdict.contract:
        side = contract.bidder.side
        row |= {
            "bidder": str(contract.bidder),
            "bid": str(contract.bid),
            "trump": record["trump"],
            "result": "made" if verdict.made else "set",
            "took": str(verdict.points[side]),
            "tricks": str(sum(trick.winner.side == side for trick in verdict.tricks)),
        }
    return row


def played_game(random, rules):
    """The rows of a whole game, with running totals, and its final score."""
    shaker, score, game = random.choice(list(Seat)), (0, 0), []
    while max(score) < rules.target or (rules.win_by_two and abs(score[0] - score[1]) < 2):
        record = played_hand(random, rules, shaker)
        verdict = referee(record, rules)
        score = (score[0] + verdict.score[0], score[1] + verdict.score[1])
        game.append({**row_of(record, verdict), "ns": str(score[0]), "ew": str(score[1])})
        shaker = shaker.left()
    return game, score


def only(game, columns):
    return [{name: text for name, text in row.items() if name in columns.split()} for row in game]


def can_be_set(position):
    """The slow, plain way to rule on a lay-down: try every line."""
    if position.made is not None:
        return not position.made
    return any(can_be_set(position.after(domino)) for domino in position.legal_plays)
