"""The eight laws, and three that hold for any request. Each clause yields what it finds wrong.

A clause is checked on one of three occasions:

@on_write    after each write, from the rows before and after it and from what its sender meant
@on_response for every response, whatever was asked
@on_reading  after each step, for each event that the step touched, by reading the site again
"""

import re
from collections import Counter, defaultdict
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property, partial

from django.test import Client

from tests.life import recount, tables
from tests.life.memory import left_the_pad
from tests.life.people import address
from tests.life.routes import FORMS_WITHOUT_BASIS
from tests.life.rows import BRACKETS, WAITING

ONE_PLACE = "Nobody is in two places"
PAST = "The past stands"
CONSENT = "Consent is for what was shown"
AGREEMENT = "Agreement has no back door"
ONE_TABLE = "There is one table"
FAIR = "It is fair"
TAKEN_AWAY = "What was taken away stays away"
TRUTH = "It says only what is true"
LAWS = (ONE_PLACE, PAST, CONSENT, AGREEMENT, ONE_TABLE, FAIR, TAKEN_AWAY, TRUTH)

NO_TRACE = "What is not done changes nothing"
NO_CRASH = "The site does not crash"
LOGGED = "Every change has an author"


class Broken(AssertionError):
    def __init__(self, law, clause, finding):
        super().__init__(f"{law}: {finding}")
        self.law, self.clause = law, clause


_WRITE, _RESPONSE, _READING = [], [], []
CLAUSES_THAT_WAIT = set()


def _clause(clauses, law, *, when=(), waits_as=None):
    """Add a clause. `when` names the tables of which one must have changed for it to be worth checking."""

    def add(check):
        clauses.append((law, check, set(when), waits_as))
        CLAUSES_THAT_WAIT.update(filter(None, [waits_as]))
        return check

    return add


on_write, on_response, on_reading = (partial(_clause, one) for one in (_WRITE, _RESPONSE, _READING))


def _check(clauses, life, changed, *about):
    for law, check, when, waits_as in clauses:
        if waits_as not in life.waiting and (not when or when & changed):
            for finding in check(life, *about):
                raise Broken(law, check.__name__, finding)


@contextmanager
def checking_only(name):
    """Pass over every clause but one, to show that it can fail though another would have failed first."""
    kept = [(clauses, list(clauses)) for clauses in (_WRITE, _RESPONSE, _READING)]
    for clauses, every in kept:
        clauses[:] = [one for one in every if one[1].__name__ == name]
    try:
        yield
    finally:
        for clauses, every in kept:
            clauses[:] = every


def check_write(life, reply):
    restored = reply.request.meant.restores and reply
    _check(_WRITE, life, set() if restored else reply.changed, reply)


def check_response(life, person, path, response):
    _check(_RESPONSE, life, set(), person, path, response)


def check_what_is_read(life, earlier, random):
    rows = life.rows
    if earlier is None or rows is earlier or not (changed := rows.differing(earlier)):
        return
    touched = [event for event in rows.event.values() if _facts(rows, event) != _facts(earlier, event)]
    for event in random.sample(touched, min(2, len(touched))):
        _check(_READING, life, changed, Reading(life, event, random))


def _facts(rows, event):
    """Return everything that an event's standings are made from."""
    stages = rows.all("stage", event=event.id)
    return (
        rows.now(event),
        stages,
        [(one, recount.name_of(rows, one)) for one in rows.all("entrant", event=event.id)],
        [(one.row.outcome, one.round, one.seats, one.versions("counted")) for one in rows.matches_in(event)],
        [rows.all(table, stage=stage.id) for stage in stages for table in ("adjustment", "tieruling")],
        rows.all("prize", event=event.id),
    )


class Reading:
    """An event as the site now tells of it. What is costly to read is read by turns."""

    def __init__(self, life, event, random):
        self.rows, self.event, self.random = life.rows, event, random
        self.reader = life.public if event.published else life.staff["Ruth"]

    def by_turns(self, share):
        return self.random.random() < share

    def get(self, route):
        return self.reader.get(address(route, self.event))

    @cached_property
    def standings(self):
        return self.get("api-standings").json()

    @cached_property
    def totals(self):
        return recount.recount(self.rows, self.event)

    @cached_property
    def podiums(self):
        paid = self.standings["finished"] and self.rows.all("prize", event=self.event.id)
        return self.get("api-winners").json()["podiums"] if paid else []


_SEATING = ("seat", "match", "round")
_RESULTS = ("sheetversion", *_SEATING)


# --- 1. Nobody is in two places


@on_write(ONE_PLACE, when=_SEATING)
def a_round_seats_each_person_and_table_once(life, reply):
    sittings = defaultdict(list)
    for match in reply.after.matches.values():
        # Stages that take their fields from the same one are played side by side.
        sittings[match.stage.source or -match.stage.id, match.round.number].append(match)
    for matches in sittings.values():
        held = Counter()
        for match in (match for match in matches if match.row.outcome != "void"):
            held.update(f"Entrant {one}" for one in match.entrants)
            # Nobody sat down for a forfeit.
            if not match.is_bye and (match.is_due or any(one.score for _, one in match.versions("counted"))):
                held.update(f"Player {player}, on {match.day}," for _, _, player in match.seats if player)
            if match.is_due and not (match.stage.at_homes or match.row.on_call):
                held[f"Table {match.row.table}, in turn {match.row.turn} on {match.day},"] += 1
        yield from (f"{who} is twice among {matches}." for who, times in held.items() if times > 1)


@on_reading(ONE_PLACE, when=_RESULTS)
def the_room_has_one_match_at_each_table(life, reading):
    playing = [reading.rows.matches[one["match"]] for one in reading.get("api-live").json()["tables"]]
    yield from _wanted_twice(playing)
    yield from (f"{one} is listed at a table." for one in playing if not (one.is_due and one.row.table))
    for match in (match for match in reading.rows.matches_in(reading.event) if match.row.on_call):
        if _is_called(match) != (match in playing):
            yield f"The live list is wrong about whether {match} is at a table."


def _is_called(match):
    row = match.row
    return row.on_call and row.called_at is not None and row.ended_at is None and row.outcome == "not_played"


def _wanted_twice(matches):
    held = Counter(f"Table {one.row.table}" for one in matches if not one.stage.at_homes)
    held.update(f"Entrant {entrant}" for one in matches for entrant in one.entrants)
    held.update(f"Player {player}" for one in matches for _, _, player in one.seats if player)
    return (f"{what} is in {times} of {matches}." for what, times in held.items() if times > 1)


@on_write(ONE_PLACE, when=_SEATING)
def calls_take_each_table_and_person_once(life, reply):
    for event in reply.after.event.values():
        called = [match for match in reply.after.matches_in(event) if _is_called(match)]
        yield from _wanted_twice(called)
        for one in (one for one in called if one.round.best_of == 1 and one.versions("pending", "disputed")):
            yield f"{one} has sent in its result, and still has its table."
        yield from (
            f"{one} is called, and cannot be played." for one in called if one.row.held or not one.is_due
        )


@on_write(CONSENT, when=_SEATING)
def a_result_moves_no_called_match(life, reply):
    if reply.request.meant.results and not reply.request.shown:
        for match in filter(_is_called, reply.before.matches.values()):
            now = reply.after.now(match)
            if now and now.is_due and now.sides == match.sides and now.row.table != match.row.table:
                yield f"{match} was called to table {match.row.table}, and now has {now.row.table}."


# --- 2. The past stands


def _played(reply):
    """Yield each match with a result or a report that the write was not meant to touch, before and after."""
    request = reply.request
    if request.meant.rewrites and request.shown:
        return
    for match in reply.before.matches.values():
        # A new winner takes the old one's place in a bracket, once that has been asked about.
        if match.versions("counted", *WAITING) and not (match.stage.format in BRACKETS and request.shown):
            yield match, reply.after.now(match)


def _results(match):
    found = match.versions("counted", *WAITING)
    return {(game, one.status == "counted", one.outcome, tuple(one.score), one.winner) for game, one in found}


def _same_people(rows, before, after):
    """Say whether two lists of seats are the same, but for records that have been merged into others."""
    return len(before) == len(after) and all(
        (entrant == entrant_now or entrant not in rows.entrant)
        and (player == player_now or player not in rows.player)
        for (_, entrant, player), (_, entrant_now, player_now) in zip(before, after, strict=True)
    )


@on_write(PAST, when=_RESULTS)
def what_was_played_keeps_its_seats_and_its_result(life, reply):
    meant = {match for match, _ in reply.request.meant.results}
    for match, now in _played(reply):
        if now is None:
            yield f"{match} was played, and is no longer in the schedule."
        elif (
            not _same_people(reply.after, match.seats, now.seats)
            and match.id not in reply.request.meant.reseats
        ):
            yield f"{match} was played by {match.seats}, and now has {now.seats}."
        elif match.id not in meant and _results(match) != _results(now):
            yield f"{match} had {_results(match)}, and now has {_results(now)}."


@on_write(PAST, when=["entrant"])
def a_report_is_not_overtaken_by_a_forfeit(life, reply):
    for match, now in _played(reply):
        if match.is_due and match.versions(*WAITING) and now.row.outcome == "forfeit":
            yield f"{match} was reported, and is now a forfeit."


@on_write(PAST, when=["seat"])
def a_new_player_is_not_seated_in_past_weeks(life, reply):
    today = reply.after.today
    if "from_round" in (reply.request.body or ()):  # The week that was chosen may have passed since.
        today = min(today, reply.request.seen.read_on)
    for match in reply.before.matches.values() if "entrant" in reply.changed else ():
        now = reply.after.now(match)
        past = match.stage.days_between_rounds and match.day < today
        if (
            past
            and now
            and now.sides == match.sides
            and not _same_people(reply.after, match.seats, now.seats)
        ):
            yield f"{match} was on {match.day}, and has a new player."


@on_write(PAST, when=["entrant"])
def a_change_of_partner_leaves_other_events_alone(life, reply):
    before, after = reply.before, reply.after
    for entrant in {before.entrant[one] for match, _ in _played(reply) for one in match.entrants}:
        now, own = after.now(entrant), f"/{before.event[entrant.event].slug}/" in reply.request.address
        for place in ("first_player", "second_player") if now and not own else ():
            if getattr(entrant, place) != getattr(now, place) and getattr(entrant, place) in after.player:
                yield f"Entrant {entrant.id} has played, and its {place} was changed from elsewhere."


@on_reading(PAST)
def a_team_is_named_for_those_who_played(life, reading):
    for row in reading.standings["rows"]:
        if row["name"] != (name := recount.name_of(reading.rows, reading.rows.entrant[row["entrant"]])):
            yield f"{name} are shown as {row['name']}."


# --- 3. Consent is for what was shown


def _newly(reply, *statuses):
    """Yield each match, game and version whose result has just come to have one of these statuses."""
    for match in reply.after.matches.values():
        earlier = reply.before.now(match)
        if earlier is None or earlier.games == match.games:
            continue
        stood = [(game, one.outcome, one.score, one.winner) for game, one in earlier.versions(*statuses)]
        for game, version in match.versions(*statuses):
            if "forfeit" in version.outcome and (version.outcome, version.winner) == (
                earlier.row.outcome,
                earlier.row.winner,
            ):
                continue  # A leaver's forfeit is put on a sheet when they come back, so that it stands.
            if (game, version.outcome, version.score, version.winner) not in stood:
                yield match, game, version


@on_write(CONSENT, when=["sheetversion"])
def a_result_is_the_one_meant_for_the_teams_seen(life, reply):
    request = reply.request
    if request.meant.rewrites:
        return
    for match, game, version in (*_newly(reply, "counted"), *_newly(reply, "counted", *WAITING)):
        seen = request.seen.now(match)
        if (match.id, game) not in request.meant.results:
            yield f"Game {game} of {match} is now {version.score}, which nobody asked for."
        elif (score := request.meant.results[match.id, game]) and list(score) != version.score:
            yield f"Game {game} of {match} was meant to be {score}, and is {version.score}."
        elif any(one not in reply.after.entrant for one in seen.entrants):
            continue  # One of them has been merged with another record since.
        elif seen.sides != match.sides:
            yield f"A result for {seen.sides} went to {match.sides}, in {match}."


def _outvoted(life, match, game):
    """Say whether two others agree on a game. Typists work blind, so neither is shown a third typing."""
    counted = [one for at, one in match.versions("counted") if at == game] if match else []
    return any(len(life.memory.play.voices[match.id, game, tuple(one.score)]) > 1 for one in counted)


@on_write(CONSENT, when=["sheetversion"])
def no_result_is_replaced_unseen(life, reply):
    request = reply.request
    for match in reply.before.matches.values():
        now = reply.after.every_match.get(match.id)
        if now and now.games == match.games:
            continue
        for game, version in match.versions("counted", *WAITING):
            counted = version.status == "counted"
            standing = now.versions("counted", *(() if counted else WAITING)) if now else []
            if any(
                (at, one.score, one.winner) == (game, version.score, version.winner) for at, one in standing
            ):
                continue
            if not counted and match.event.agreement == "second_typist" and _outvoted(life, now, game):
                continue
            # A page shows a report that waits. It takes a question to replace a result that counts.
            shown = request.shown or (None if counted else request.seen)
            then = shown and shown.now(match)
            saw = (
                [(at, one.score, one.winner) for at, one in then.versions("counted", *WAITING)]
                if then
                else []
            )
            own = not counted and version.made_by and reply.before.account[version.made_by].username
            if (game, version.score, version.winner) not in saw and own != request.sender.name:
                yield f"The {version.status} {version.score} in game {game} of {match} was replaced unseen."


@on_write(CONSENT, when=["padhand", *_RESULTS])
def no_tapped_hand_is_lost(life, reply):
    request, after = reply.request, reply.after
    for (match, game), hands in life.memory.play.on_pads.items():
        keys, cells = {key for key, _ in hands}, [cells for _, cells in hands]
        if not hands or not left_the_pad(reply, match, game):
            if keys - {hand.key for hand in after.all("padhand", undone=False)}:
                yield f"A hand tapped in game {game} of match {match} is no longer on the pad."
            continue
        shown = request.shown and keys <= {hand.key for hand in request.shown.padhand.values()}
        versions = after.every_match[match].games.get(game, []) if match in after.every_match else None
        if versions is None:
            if not shown:
                yield f"Match {match} is gone, with hands that its sender was never shown."
        elif not any(_holds(after.hands_of(version), cells) for version in versions):
            yield f"The hands tapped in game {game} of match {match} are in none of its versions."
        elif request.sender.has_account and "collect" not in request.route and not shown:
            yield f"The hands tapped in game {game} of match {match} left the phone with no question."


def _holds(hands, tapped):
    """Say whether a sheet has these tapped hands, in their order."""
    rest = iter(hands)
    return all(any(cells.items() <= hand.items() for hand in rest) for cells in tapped)


@on_write(CONSENT, when=["signup", "sheetversion", "adjustment", "checkin"])
def nothing_typed_is_deleted_unseen(life, reply):
    shown = reply.request.shown
    for table in ("signup", "sheetversion") if "event" in reply.changed else ():
        for row in reply.before.all(table):
            if not reply.after.now(row) and not (shown and shown.now(row)):
                yield f"The {table} {row.id} was deleted, and no question had shown it."
    for row in reply.before.all("signup"):
        now = reply.after.now(row)
        if now and row.note not in now.note and not reply.request.meant.edits:
            yield f"The note “{row.note}” of sign-up {row.id} is now “{now.note}”."


@on_write(CONSENT, when=["round"])
def what_is_published_is_the_preview_that_was_seen(life, reply):
    for match in reply.after.matches.values():
        before, seen = (rows.every_match.get(match.id) for rows in (reply.before, reply.request.seen))
        if before and before.round.status == "preview" and (seen is None or seen.sides != before.sides):
            yield f"{match} was published as {match.sides}, which was not in the preview."


@on_write(CONSENT)
def a_form_carries_the_basis_that_its_write_checks(life, reply):
    for basis in () if reply.request.is_api or reply.request.route in FORMS_WITHOUT_BASIS else reply.bases:
        if not (basis.why_none or basis.sent):
            yield f"The form for {reply.request.route} sent no basis to its {basis.kind} write."


@on_write(CONSENT)
def a_write_is_not_done_once_its_grounds_have_changed(life, reply):
    request = reply.request
    if (grounds := request.meant.relies_on) and reply and reply.changed:
        then, now = grounds(request.seen), grounds(reply.before)
        if then != now and not (request.asked and grounds(request.asked) == now):
            yield f"Its sender went by {then}, which had become {now}."


@on_write(CONSENT)
def an_edit_changes_only_what_its_sender_changed(life, reply):
    if not (reply.request.meant.edits and reply.changed):
        return
    row, typed = reply.request.meant.edits
    seen, before, after = (
        _columns(rows.now(row)) for rows in (reply.request.seen, reply.before, reply.after)
    )
    for name in sorted(seen.keys() & before.keys() & after.keys() - _DERIVED):
        if seen[name] != before[name] != after[name] and not reply.request.asked:
            yield f"Somebody else had set {name} to {before[name]!r}, and it is now {after[name]!r}."
        elif name not in typed and before[name] != after[name]:
            yield f"Its {name} went from {before[name]!r} to {after[name]!r}, which nobody typed."


_DERIVED = {
    "key",
    "public_name",
    "withheld_name",
    "named_for_players",
    "rules_name",
    "finished_at",
    "password",
    "session_salt",
}


def _columns(row):
    """Return a row's values by name. Each setting of its rules counts as a column."""
    columns = row._asdict() if row else {}
    rules = columns.pop("rules_settings", {}) | columns.pop("settings", {})
    if columns.get("named_for_players") or columns.get("withheld_name"):
        columns["name"] = columns["withheld_name"] or None  # Such a team's name follows from its players'.
    return columns | rules


# --- 4. Agreement has no back door


def _missing_word(sender, event, voices, disputed_by):
    """Return who has yet to agree to a score that these voices have given, or None if it may count."""
    kinds = Counter(kind for kind, _ in voices)
    if sender.has_account and disputed_by == "players":
        return "a director, since it was disputed"
    if event.agreement == "second_typist":
        return None if len(voices) > 1 and kinds["account"] else "a second typist"
    if sender.has_account:
        return "a director, since it was disputed" if disputed_by else None
    if event.agreement == "desk":
        return "the desk"
    if sender.role == "captain" or (event.kind == "league" and event.ranks == "teams"):
        return None if kinds["captain"] > 1 else "both captains"
    if event.agreement == "other_team" or disputed_by:
        return (
            None
            if len({side for kind, side in voices if kind != "account" and side}) > 1
            else "the other team"
        )
    return None


@on_write(AGREEMENT, when=["sheetversion"])
def a_result_counts_only_once_agreed(life, reply):
    sender, play = reply.request.sender, life.memory.play
    for match, game, version in () if sender.is_director else _newly(reply, "counted"):
        voices = play.voices[match.id, game, tuple(version.score)]
        missing = _missing_word(sender, match.event, voices, play.disputes.get((match.id, game)))
        # A forfeit is not typed twice.
        if missing and (version.score or missing != "a second typist"):
            yield f"{version.score} counts in game {game} of {match} without {missing}. It has {voices}."


# --- 5. There is one table


@on_reading(ONE_TABLE)
def the_totals_are_those_of_the_recount(life, reading):
    overall = defaultdict(Counter)
    for stage in reading.totals.values():
        for entrant, totals in stage.items():
            overall[entrant].update(totals)
    shown = [(row, overall) for row in reading.standings["rows"]]
    shown += [
        (row, reading.totals[one["stage"]]) for one in reading.standings["tables"] for row in one["rows"]
    ]
    for row, totals in shown:
        told, counted = (
            {name: one[name] for name in recount.FIGURES} for one in (row, totals[row["entrant"]])
        )
        if reading.event.winners_only:
            counted |= {"scored": None, "conceded": None}
        if told != counted:
            yield f"Entrant {row['entrant']} has {told}, and the recount gives {counted}."
    entered = [one.id for one in reading.rows.all("entrant", event=reading.event.id)]
    if sorted(row["entrant"] for row in reading.standings["rows"]) != entered:
        yield f"The standings do not list each of {entered} once."


@on_reading(ONE_TABLE)
def the_places_are_those_of_the_recount(life, reading):
    rows = reading.rows
    for table in reading.standings["tables"]:
        stage = rows.stage[table["stage"]]
        if stage.format in BRACKETS:
            lives = BRACKETS.index(stage.format) + 1
            first = [row for row in table["rows"] if row["place"] == 1 and table["finished"]]
            if (
                len(first) == 1
                and first[0]["losses"] >= lives
                and any(row["losses"] < lives for row in table["rows"])
            ):
                yield f"Entrant {first[0]['entrant']} was knocked out, and is first."
        elif rows.matches_in(stage):
            places = recount.places_in(rows, stage, table["pool"])
            for row in table["rows"]:
                place, reason = places[row["entrant"]]
                if row["place"] != place:
                    yield f"Entrant {row['entrant']} is placed {row['place']}, and the recount has {places}."
                if reason not in (None, reading.event.order[0]) and row["played"] and not row["note"]:
                    yield f"Entrant {row['entrant']} is placed by {reason}, which is not said."


def _compare(route, lines, rows, *, names):
    """Yield how one form of a table differs from the API's rows. It must have a line for each of `names`."""
    told = [
        (row["place"], row["name"], row["wins"], row["losses"], row["scored"], row["conceded"])
        for row in rows
    ]
    for line in lines:
        if not any(all(own in (None, other) for own, other in zip(line, one, strict=True)) for one in told):
            yield f"{route} has {line}, and the API has {[one for one in told if one[1] == line.name]}."
    if len(missing := names - {line.name for line in lines}) > sum(line.name is None for line in lines):
        yield f"{route} leaves out {missing}."


@on_reading(ONE_TABLE)
def every_form_of_the_standings_agrees(life, reading):
    if reading.by_turns(0.4):
        route, read = reading.random.choice(tables.EVENT_FORMS)
        if not reading.event.published:
            route, read = "api-standings-csv", tables.from_spreadsheet
        rows = [row for table in reading.standings["tables"] for row in table["rows"]]
        names = {row["name"] for row in rows if row["played"]}
        yield from _compare(route, read(reading.get(route)), rows + reading.standings["rows"], names=names)


@on_reading(ONE_TABLE, when=_RESULTS)
def the_schedule_has_each_game_that_counts(life, reading):
    if not reading.by_turns(0.1) or any(len(one.sides) > 2 for one in reading.rows.matches_in(reading.event)):
        return
    rows, exported = reading.rows, Counter()
    for record in tables.records_of(
        reading.get("schedule-csv" if reading.event.published else "api-schedule-csv")
    ):
        exported[record.get("north", ""), record.get("score_a"), record.get("score_b")] += 1
    for match in (match for match in rows.matches_in(reading.event) if match.row.outcome == "played"):
        north = rows.player[player].public_name if (player := match.seats[0][2]) else ""
        for score, _ in recount.ending_of(rows, match)[2]:
            cells = [*map(str, score)] or ["", ""]
            if not exported[north, *cells] and not exported["", *cells]:
                yield f"The schedule's file does not have {score} for {north}, in {match}."


def _reasons_missing(reading, route):
    if not reading.event.published:
        return
    text = tables.text_of(reading.get(route))
    for stage in reading.rows.all("stage", event=reading.event.id):
        for one in reading.rows.all("adjustment", stage=stage.id):
            if one.reason.split()[0] not in text:
                yield f"{route} does not say why entrant {one.entrant} has {one.points:+}."


@on_reading(ONE_TABLE, when=["adjustment"])
def the_page_says_why_marks_were_added_or_taken(life, reading):
    yield from _reasons_missing(reading, "standings")


@on_reading(ONE_TABLE, when=["adjustment"])
def the_files_say_why_marks_were_added_or_taken(life, reading):
    yield from _reasons_missing(reading, reading.random.choice(tables.EVENT_FORMS)[0])


def _points_from_nowhere(life, season, events, told):
    """Yield any member with more points than winning each finished event, at its weight, would give."""
    rows = life.rows
    over = [one for one in events if life.public.read("api-standings", one)["finished"]]
    links = [link for one in over for link in rows.all("seasonevent", season=season.id, event=one.id)]
    weights = sum(one.weight for one in (*links, *rows.all("outsideevent", season=season.id)))
    for row in () if season.leaves_out_playoffs else told:
        if row["score"] > weights * season.place_points[0] + 0.001:
            yield f"{season.name} gives {row['score']} to {row['name']}, from events that weigh {weights}."


@on_reading(ONE_TABLE)
def a_season_adds_up_its_public_events(life, reading):
    rows, seasons = reading.rows, reading.rows.all("season", published=True)
    if not (seasons and reading.by_turns(0.12)):
        return
    season = reading.random.choice(seasons)
    slugs = life.public.read("api-season-detail", season)["events"]
    events = [event for event in rows.all("event", published=True) if event.slug in slugs]
    counted = recount.season_totals(
        rows, events, of_teams=season.ranks == "teams", playoffs=not season.leaves_out_playoffs
    )
    told = life.public.read("api-season-standings", season)["rows"]
    by_game = season.counts == "games" or any(event.order[0] == "game-wins" for event in events)
    figures = ("scored", "conceded") if by_game else ("wins", "losses", "scored", "conceded")
    # Unlike scores are never added, so each row then has those of one kind of event or less.
    if len({event.rules_settings["scoring"] for event in events}) > 1:
        figures = figures[:-2]
    # A team that goes by its players' names has a row for each pair that it has been.
    for pk in {row["id"] for row in told}:
        own = [row for row in told if row["id"] == pk]
        if any(sum(row[name] or 0 for row in own) != counted[pk][name] for name in figures):
            yield f"{season.name} has {own}, and the recount gives {counted[pk]}."
    if season.method == "places":
        yield from _points_from_nowhere(life, season, events, told)
    if missing := {pk for pk, totals in counted.items() if totals["wins"]} - {row["id"] for row in told}:
        yield f"{season.name} leaves out {missing}."
    route, read = reading.random.choice(tables.SEASON_FORMS)
    # What is made for sharing is the public's table, whoever asks for it.
    reader = life.public if route == "season" else reading.random.choice([life.public, life.staff["Ruth"]])
    yield from _compare(
        route, read(reader.get(address(route, season))), told, names={one["name"] for one in told}
    )


def _club_pages(rows):
    return [
        *("/champions/", "/records/", "/bidding/", "/seasons/", "/leaders/this-month/"),
        *(address("season", one) for one in rows.all("season")),
        *(address("player", one) for one in rows.all("player")[:3]),
        *(address("team", one) for one in rows.all("team")[:2]),
    ]


@on_write(ONE_TABLE)
def a_page_that_is_kept_is_the_one_that_would_be_drawn(life, reply):
    """One page is watched through a run of writes, since a copy can be stale only once it has been made."""
    run, pages = life.requests // 40, _club_pages(reply.after)
    for page in [] if run % 4 else [pages[(run // 4 + len(reply.after.all("player"))) % len(pages)]]:
        kept, drawn = (Client().get(page, headers={"Cookie": one}) for one in ("", "messages="))
        if (kept.status_code, kept.text) != (drawn.status_code, drawn.text):
            yield f"{page} is out of date."


@on_reading(ONE_TABLE, when=["entrant"])
def an_event_and_its_season_count_the_same_games(life, reading):
    in_season = recount.season_totals(reading.rows, [reading.event], of_teams=True)
    for row in reading.standings["rows"]:
        team = reading.rows.entrant[row["entrant"]].team
        if team and row["played"] != in_season[team]["played"]:
            yield f"{row['name']} has played {row['played']}, and {in_season[team]['played']} in a season."


# --- 6. It is fair


def _newly_drawn(reply):
    """Yield each stage that has new published matches, and whether those are all that it has."""
    for stage in reply.after.all("stage") if "import" not in reply.request.route else ():
        known = [match.id in reply.before.matches for match in reply.after.matches_in(stage)]
        if not all(known):
            yield stage, not any(known)


@on_write(FAIR, when=["round"])
def byes_and_hosting_are_even(life, reply):
    for stage, afresh in _newly_drawn(reply):
        matches = reply.after.matches_in(stage)
        drawn = stage.format not in (*BRACKETS, "by_hand") and all(one.round.draw for one in matches)
        if not drawn or (
            not afresh and (stage.id in life.memory.play.rearranged or "entrant" in reply.changed)
        ):
            continue
        for pool in {match.row.pool for match in matches}:
            rests, hosted = Counter(), Counter()
            for match in (match for match in matches if match.row.pool == pool):
                rests.update(dict.fromkeys(match.entrants, int(match.is_bye)))
                for index, side in enumerate(match.sides if stage.at_homes and not match.is_bye else ()):
                    hosted.update(dict.fromkeys(side, 1 if index == match.row.host else -1))
            if max(rests.values()) - min(rests.values()) > 1:
                yield f"In stage {stage.id}, the rests by entrant are {dict(rests)}."
            chosen = any(match.row.host_chosen for match in matches)
            if not chosen and any(abs(lead) > 1 for lead in hosted.values()):
                yield f"In stage {stage.id}, home matches less away ones are {dict(hosted)}."


def _cuts(reply):
    """For each table that has just sent its best on, yield where to, its places, and their seeds there."""
    rows = reply.after
    for stage, afresh in _newly_drawn(reply):
        source = rows.stage.get(stage.source)
        if afresh and source and stage.from_place == 1 and source.format not in BRACKETS:
            seeds = {entry.entrant: entry.seed for entry in rows.all("stageentry", stage=stage.id)}
            elsewhere = {
                one.entrant for one in rows.all("stageentry") if one.stage not in (stage.id, source.id)
            }
            for pool in {entry.pool for entry in rows.all("stageentry", stage=source.id)}:
                places = {
                    entrant: place
                    for entrant, (place, _) in recount.places_in(rows, source, pool).items()
                    if not rows.entrant[entrant].withdrawn and entrant not in elsewhere
                }
                yield stage, places, {entrant: seeds[entrant] for entrant in places if entrant in seeds}


@on_write(FAIR, when=["round"])
def the_best_go_on_and_are_seeded_in_order(life, reply):
    for stage, places, seeds in _cuts(reply):
        for entrant, seed in seeds.items():
            for better in (one for one in places if places[one] < places[entrant]):
                if better not in seeds:
                    yield f"Entrant {entrant} goes on and {better} does not, from {places}."
                elif seeds[better] > seed and stage.id not in life.memory.play.rearranged:
                    yield f"Entrant {entrant} is seeded above {better}, from {places}."


@on_write(FAIR, when=["round"])
def nobody_is_cut_for_having_fewer_games(life, reply):
    for stage, places, seeds in _cuts(reply):
        totals = recount.recount(reply.after, reply.after.event[stage.event])[stage.source]
        event = reply.after.event[stage.event]
        most = max(totals[one]["played"] for one in places) if places else 0
        for out in places.keys() - seeds.keys() if event.order[0] in ("wins", "share") else ():
            own = totals[out]
            if 2 * own["played"] >= most and any(
                totals[one]["played"] > own["played"]
                and totals[one]["losses"] > own["losses"]
                and totals[one]["wins"] + totals[one]["draws"] <= own["wins"]
                for one in seeds
            ):
                yield f"Entrant {out} had fewer games, as many wins and fewer losses than one who goes on."


def _prizes(reading):
    """Return the dollars that each of an event's prizes is worth."""
    pot = reading.rows.pot.get(reading.event.id)
    return {
        one: Decimal(str(one.amount or 0))
        + Decimal(str(one.percent or 0)) * Decimal(str(pot.amount if pot else 0)) / 100
        for one in reading.rows.all("prize", event=reading.event.id)
    }


def _payments(reading):
    return {
        one["entrant"]: Decimal(one["prize"])
        for podium in reading.podiums
        for one in podium["placings"]
        if one["prize"]
    }


@on_reading(FAIR)
def the_prizes_add_up_to_the_pot(life, reading):
    played = recount.who_played(reading.rows, reading.event) if reading.podiums else ()
    if any(one["entrant"] in played for podium in reading.podiums for one in podium["placings"]):
        offered, paid = sum(_prizes(reading).values()), sum(_payments(reading).values())
        if paid != offered:
            yield f"The prizes come to ${offered}, and ${paid} is paid."


@on_reading(FAIR)
def those_who_tie_share_the_places_that_they_fill(life, reading):
    if len(reading.podiums) != 1 or reading.podiums[0]["stage"] or reading.podiums[0]["shared_out"]:
        return
    paid, prizes = _payments(reading), _prizes(reading)
    places = [one["place"] for one in reading.podiums[0]["placings"] if one["entrant"] in paid]
    for one in (one for one in reading.podiums[0]["placings"] if one["entrant"] in paid):
        first, level = places.index(one["place"]) + 1, places.count(one["place"])
        due = sum(worth for prize, worth in prizes.items() if first <= prize.place < first + level) / level
        if abs(paid[one["entrant"]] - due) > Decimal("0.02"):
            yield f"Entrant {one['entrant']} is paid ${paid[one['entrant']]}, and is due ${due}."


@on_reading(FAIR)
def nobody_is_paid_without_playing(life, reading):
    if paid := _payments(reading):
        for entrant in paid.keys() - recount.who_played(reading.rows, reading.event):
            yield f"Entrant {entrant} is paid ${paid[entrant]}, and never played."


# --- 7. What was taken away stays away

_FOR_SHARING = re.compile(r"/(standings\.\w+|winners\.png|site\.zip|embed/|calendar\.ics)$")


def _opponents_contacts(rows, person, path):
    """Return how to reach the shown players whom the captain with this link has yet to play."""
    own = (
        {one.entrant for one in rows.all("captain") if one.token in path}
        if person.role == "captain"
        else set()
    )
    due = (
        (match for match in rows.matches.values() if match.is_due and own & set(match.entrants))
        if own
        else ()
    )
    others = [rows.entrant[pk] for match in due for pk in match.entrants if pk not in own]
    players = [rows.player[pk] for one in others for pk in (one.first_player, one.second_player) if pk]
    return {word for one in players if one.shown_as == "name" for word in (one.phone, one.email)}


@on_response(TAKEN_AWAY)
def hidden_names_reach_only_directors(life, person, path, response):
    words = [word for words in life.memory.hidden.values() for word in words]
    if (words or life.memory.private) and (not person.is_director or _FOR_SHARING.search(path)):
        text = tables.text_of(response) + " ".join(notice.message for notice in response.notices)
        # A form that is shown again holds what its own sender typed.
        if response.request["REQUEST_METHOD"] == "GET":
            words += life.memory.private - _opponents_contacts(life.rows, person, path)
        yield from (f"{path} shows {word} to {person.name}." for word in words if word in text)


@on_response(TAKEN_AWAY)
def private_events_are_in_nothing_public(life, person, path, response):
    shared = _FOR_SHARING.search(path) and "/events/" not in path
    if response.status_code == 200 and (person.role == "public" or shared):
        for event in life.rows.all("event", published=False):
            others = (one.name for one in life.rows.all("event", published=True))
            if event.name in tables.text_of(response) and not any(event.name in name for name in others):
                yield f"{path} shows {event.name}, which is not public, to {person.name}."


@on_write(TAKEN_AWAY)
def what_was_revoked_opens_nothing(life, reply):
    if reply.request.meant.restores or reply.changed & {"account", "apitoken", "captain", "tablelink"}:
        for secret in life.memory.revoked[None if reply.request.meant.restores else -3 :]:
            if life.stranger().call("GET", secret.address, headers=secret.headers).status_code == 200:
                yield f"{secret.what} opens {secret.address}."


@on_write(TAKEN_AWAY)
def a_hidden_member_stays_hidden(life, reply):
    for pk in life.memory.hidden if "player" in reply.changed else ():
        if pk in reply.after.player and reply.after.player[pk].shown_as == "name":
            yield f"Player {pk} was hidden, and is shown by name again."


@on_write(TAKEN_AWAY)
def mail_that_was_stopped_stays_stopped(life, reply):
    for one in reply.before.all("recipient"):
        if one.stopped and not reply.after.recipient[one.id].stopped:
            yield f"{one.id} had stopped its mail, and gets it again."
        elif one.stopped and _mailed(reply.after, address=one.id) - _mailed(reply.before, address=one.id):
            yield f"{one.id} has stopped its mail, and was queued more."


def _mailed(rows, **wanted):
    return {one.key for one in rows.all("notice", **wanted) if one.status != "dropped"}


@on_write(NO_TRACE, when=["notice"])
def nobody_is_queued_the_same_message_twice(life, reply):
    last = {}
    for one in reply.after.all("notice"):
        if one.status != "dropped":
            if last.get((one.address, one.topic)) == one.fact:
                yield f"{one.address} is queued “{one.subject}” twice running."
            last[one.address, one.topic] = one.fact


@on_write(NO_TRACE)
def a_restore_sends_nothing_and_forgets_nothing_sent(life, reply):
    if (
        reply.request.meant.restores
        and reply
        and _mailed(reply.after) != _mailed(reply.before, status="sent")
    ):
        yield "The mail that is sent or waiting after a restore is not what had been sent before it."


# --- 8. It says only what is true


@on_write(TRUTH)
def what_is_said_to_be_done_is_done(life, reply):
    meant = reply.request.meant
    if not reply or reply.request.again:
        return
    if meant.so_that and not meant.so_that(reply.after):
        yield f"The answer was “{reply}”, and it is not so."
    if meant.edits:
        row, typed = meant.edits
        seen, now = _columns(reply.request.seen.now(row)), _columns(reply.after.now(row))
        for name, value in typed.items():
            if value not in (seen.get(name), now.get(name)):
                yield f"{name} was saved as {value!r}, and is {now.get(name)!r}."


def _was_not_needed(reply, match, game):
    """Say whether the write's own earlier games won the match before this one."""
    deciding = len(recount.ending_of(reply.after, match)[2])
    return not match.is_due and game > deciding and (match.id, deciding) in reply.request.meant.results


@on_write(TRUTH)
def a_score_is_kept_and_counts_if_that_is_said(life, reply):
    if not reply or reply.request.again or reply.request.meant.in_parts:
        return
    says_it_counts = reply.json.get("status") == "counted" or re.search(
        r"\b(now|the score) counts\b", reply.said
    )
    for (pk, game), score in reply.request.meant.results.items():
        match = reply.after.matches.get(pk)
        if match and _was_not_needed(reply, match, game):
            continue
        kept = (
            [one.status for one in match.games.get(game, []) if one.score == list(score or ())]
            if match
            else []
        )
        if score and not set(kept) - {"replaced"}:
            yield f"The answer was “{reply}”, and game {game} of match {pk} does not have {score}."
        elif score and says_it_counts and "counted" not in kept:
            yield f"The answer was “{reply}”, and {score} is {kept} in game {game} of {match}."
        elif says_it_counts and reply.request.sender.role == "captain" and match.is_due:
            yield f"The answer was “{reply}”, and {match} is not decided."


@on_write(TRUTH)
def a_phone_shows_the_hands_that_it_was_told_are_saved(life, reply):
    screen = reply.json.get("match") if reply and reply.request.route.startswith("api-pad-") else None
    if screen and screen["state"] == "open" and not left_the_pad(reply, screen["id"], screen["game"]):
        saved = [key for key, _ in life.memory.play.on_pads.get((screen["id"], screen["game"]), ())]
        if missing := set(saved) - {hand["key"] for hand in screen["hands"]}:
            yield f"The pad of match {screen['id']} does not show the hands {missing}."


# --- For any request


@on_write(NO_TRACE)
def a_refusal_or_a_question_changes_nothing(life, reply):
    if reply.changed and not reply and not reply.request.meant.in_parts:
        yield f"The answer was “{reply}”, and {sorted(reply.changed)} changed."


@on_write(NO_TRACE)
def a_second_press_changes_nothing(life, reply):
    if reply.changed - {"logentry"} and reply.request.again and not reply.request.meant.repeats:
        yield f"The second press changed {sorted(reply.changed)}."


@on_write(LOGGED)
def a_change_adds_a_line_to_the_log(life, reply):
    request, after = reply.request, reply.after
    # A tapped hand is logged once its game is sent in, and a link that is only made changes nothing.
    if not reply.changed - {"padhand", "game", "tablelink", "logentry"}:
        return
    lines = [line for pk, line in after.logentry.items() if reply.before.logentry.get(pk) != line]
    lines = [line for line in lines if line.text and line.author]
    if request.sender.has_account and reply.before.account:
        lines = [line for line in lines if line.author == request.sender.name]
    for event in after.all("event"):
        if f"/events/{event.slug}/" in request.address and "event" not in reply.changed:
            lines = [line for line in lines if line.event == event.id]
    if not lines:
        yield f"{request.sender.name} changed {sorted(reply.changed)}, and the log does not say so."


@on_response(NO_CRASH)
def no_answer_is_a_server_error(life, person, path, response):
    if response.status_code >= 500:
        yield f"{path} answers {response.status_code}."


@on_response(NO_CRASH)
def no_task_crashes(life, person, path, response):
    while life.crashes.buffer:
        record = life.crashes.buffer.pop()
        yield f"After {path}: {record.getMessage()} {record.exc_info[1]!r}"
