"""A sheet as it is sent, as it is kept, and as the engine reads it."""

from typing import Any

from django.db.models import prefetch_related_objects
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from league.api.errors import FindingSerializer, SuspectSerializer
from league.api.serializers import Id, OutputSerializer, ScreensNames, StrictSerializer
from league.limits import MAX_REASON_LENGTH, MAX_SCORE
from league.models import Match, Outcome, SheetVersion
from league.queries.rounds.cards import MatchCard, match_card
from league.queries.sheets.inputs import SheetInput, author_of, differences, findings_of
from league.queries.sheets.seating import card_as_played
from scoring import DRAW_COLUMNS, MAX_HANDS, TEXAS_COLUMNS

SHEET_EXAMPLE = {
    "hands": [
        {"bidder": "N", "bid": "84", "trump": "4", "result": "made"},
        {"bidder": "E", "bid": "31", "trump": "doubles", "result": "made"},
        {"bidder": "S", "bid": "84", "trump": "6", "result": "made"},
        {"bidder": "W", "bid": "84", "trump": "0", "result": "set"},
        {"bidder": "N", "bid": "30", "trump": "5", "result": "made"},
    ],
    "final": [7, 1],
}
_MAX_CELL_LENGTH = 100
_CELL_HELP = {
    "bidder": "`N`, `E`, `S` or `W`, or just `NS` or `EW`.",
    "bid": "`30` to `42`, `84`, `2 marks`, `plunge`; `pass` when all passed.",
    "trump": "`0` to `6`, `doubles`, `follow-me`, `nello`, `sevens`.",
    "result": "`made`, `set`, `penalty NS` or `penalty EW`.",
    "took": "The points that the bidders took.",
    "ns": "The running total on the paper.",
    "out": "In the draw game, the seat that went out.",
    "left1": "In the draw game, the pips left in the first seat.",
}


def score_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class HandSerializer(StrictSerializer):
    """A row of the sheet, cell by cell as written. Leave out what the paper does."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {
            column: serializers.CharField(
                required=False,
                allow_blank=True,
                max_length=_MAX_CELL_LENGTH,
                help_text=_CELL_HELP.get(column),
            )
            for column in (*TEXAS_COLUMNS, *DRAW_COLUMNS)
        }

    def to_internal_value(self, data: Any) -> Any:
        # Trying every column of every row took a seventh of a save, and most rows are plainly right.
        if isinstance(data, dict) and all(
            name in self.fields and isinstance(cell, str) and len(cell) <= _MAX_CELL_LENGTH
            for name, cell in data.items()
        ):
            return {name: cell.strip() for name, cell in data.items()}
        return super().to_internal_value(data)


class HandsAndFinalSerializer(StrictSerializer):
    """A game's hands, its final score, or both."""

    hands = serializers.ListField(child=HandSerializer(), required=False, max_length=MAX_HANDS)
    final = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=MAX_SCORE),
        required=False,
        allow_null=True,
        min_length=2,
        max_length=4,
        help_text="The final score on the paper, by side.",
    )


class SheetInputSerializer(HandsAndFinalSerializer):
    """A game's hands, its final score, or only how it ended."""

    outcome = serializers.ChoiceField(
        [outcome for outcome in Outcome.values if outcome != Outcome.BYE],
        default=Outcome.PLAYED.value,
        help_text="`not_played` clears the game. That, `void` and `ruling` are for directors.",
    )
    winner = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=3,
        help_text="The side given the game by a forfeit or a ruling, or the answer to `who_bid_last`. "
        "In a `winners_only` event, it is all that a game needs.",
    )


def take_sheet_input(sent: dict[str, Any]) -> SheetInput:
    """Take out of a parsed body what `SheetInputSerializer` put in."""
    final = sent.pop("final", None)
    return SheetInput(
        hands=tuple(sent.pop("hands", ())),
        final=None if final is None else tuple(final),
        outcome=Outcome(sent.pop("outcome")),
        winner=sent.pop("winner", None),
    )


class RestoreSerializer(StrictSerializer):
    base = serializers.IntegerField(
        min_value=0,
        max_value=2**31 - 1,
        help_text="The game’s `latest` when you read it: 0 for a first entry.",
    )


class SaveSheetSerializer(SheetInputSerializer, RestoreSerializer):
    reason = serializers.CharField(required=False, allow_blank=True, max_length=MAX_REASON_LENGTH)
    overrule = serializers.BooleanField(
        default=False, help_text="A director accepts `final` in spite of errors. It needs a `reason`."
    )
    draft = serializers.BooleanField(default=False, help_text="Keep it, errors and all, without counting it.")
    tapped_to_next_game = serializers.BooleanField(
        default=False,
        help_text="The game’s `tapped` hands are really the match’s next game: move them there.",
    )


class MoveSheetSerializer(RestoreSerializer):
    to_match = Id(queryset=Match.objects.published(), event_path="round__stage__event")
    to_game = serializers.IntegerField(default=1, min_value=1, max_value=5)
    to_basis = serializers.CharField(required=False, allow_blank=True, help_text="That game’s `basis`.")


class CheckSheetSerializer(SheetInputSerializer):
    in_progress = serializers.BooleanField(default=False, help_text="More hands are to come.")


class LineSerializer(OutputSerializer):
    """What the engine made of one hand."""

    shaker = serializers.CharField(allow_null=True, read_only=True)
    bidder = serializers.IntegerField(allow_null=True, help_text="A seat’s position.")
    bidding_side = serializers.IntegerField(allow_null=True)
    bid_value = serializers.IntegerField(allow_null=True)
    trump = serializers.CharField()
    made = serializers.BooleanField(allow_null=True)
    running = score_field(help_text="The score after this hand.")

    def to_representation(self, line: Any) -> dict[str, Any]:
        return super().to_representation(line) | {"shaker": line.shaker or None}


class SheetVerdictSerializer(StrictSerializer):
    ok = serializers.BooleanField(help_text="No finding is an error.")
    score = score_field()
    winner = serializers.IntegerField(allow_null=True)
    finished = serializers.BooleanField()
    next_shaker = serializers.CharField(allow_null=True)
    findings = FindingSerializer(many=True)
    suspects = SuspectSerializer(many=True, help_text="Likeliest first.")
    lines = LineSerializer(many=True)


class SheetSerializer(StrictSerializer):
    """A version as anyone may see it."""

    number = serializers.IntegerField()
    outcome = serializers.ChoiceField(Outcome.values)
    score = score_field(help_text="By side, never capped. Empty where no game was played.")
    winner = serializers.IntegerField(allow_null=True)
    final = score_field(allow_null=True)
    overruled = serializers.BooleanField()
    hands = serializers.SerializerMethodField()
    lines = LineSerializer(many=True, source="hands")

    def to_representation(self, version: Any) -> dict[str, Any]:
        prefetch_related_objects([version], "hands")  # Two fields read them.
        return super().to_representation(version)

    @extend_schema_field(HandSerializer(many=True))
    def get_hands(self, version: SheetVersion) -> list[dict[str, str]]:
        return [hand.cells for hand in version.hands.all()]


class VersionSerializer(ScreensNames, SheetSerializer):
    """A version as the desk sees it."""

    free_text = ("reason",)
    status = serializers.ChoiceField(SheetVersion.Status.values)
    author = serializers.SerializerMethodField()
    made_at = serializers.DateTimeField()
    reason = serializers.CharField()
    findings = serializers.SerializerMethodField()

    def get_author(self, version: SheetVersion) -> str:
        return author_of(_as_played(version), version) if version.made_by_captain else version.maker

    @extend_schema_field(FindingSerializer(many=True))
    def get_findings(self, version: SheetVersion) -> list[dict[str, Any]]:
        return findings_of(_as_played(version), version) if version.findings else []


def _as_played(version: SheetVersion) -> MatchCard:
    return card_as_played(match_card(version.game.match_id), version)


class ChangeSerializer(StrictSerializer):
    hand = serializers.IntegerField(allow_null=True)
    field = serializers.CharField()
    before = serializers.CharField(source="one")
    after = serializers.CharField(source="other")


class HistoryEntrySerializer(VersionSerializer):
    changes = serializers.SerializerMethodField(help_text="Since the version before it in this list.")

    @extend_schema_field(ChangeSerializer(many=True))
    def get_changes(self, version: SheetVersion) -> Any:
        before = self.context["before"].get(version)
        changes = differences(SheetInput.of(before), SheetInput.of(version)) if before else []
        return ChangeSerializer(changes, many=True).data


class GameSerializer(StrictSerializer):
    number = serializers.IntegerField()
    latest = serializers.IntegerField(help_text="The number of its latest version: the `base` of the next.")
    counted = SheetSerializer(allow_null=True, help_text="The version that counts.")
    basis = serializers.CharField(
        help_text="Stands for who sits here. Send it back with any write to the game."
    )
    tapped = HandSerializer(many=True, help_text="The hands on the table’s phone, until it sends them in.")
