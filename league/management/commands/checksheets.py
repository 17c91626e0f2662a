"""`sevenmarks checksheets`: score the sheets in a file and say what is wrong with them."""

import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from league.files.tables.reader import naming_file
from league.files.tables.sheet_rows import TOTALS, FiledSheet, read_sheets, sheet_headings
from league.management.rules_file import add_rules_option, load_rules
from league.management.tool import ToolCommand, add_file_argument
from scoring import Finding, Report, Rules, Suspect, check_sheet

SUSPECTS_SHOWN = 5


class Command(ToolCommand):
    help = "Score each sheet in a file, and find what cannot have happened. Exits with 1 if any has an error."

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_argument(parser, "a CSV, xlsx, xls or ods table with a row for each hand")
        add_rules_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules = load_rules(options["rules"])
        with naming_file(options["file"]):
            sheets = read_sheets(self.read_table(options, sheet_headings(rules)))
        wrong = 0
        for filed in sheets:
            report = check_sheet(filed.sheet, rules)
            wrong += not report.ok
            if options["json"]:
                self.write_json(_as_json(filed, report))
            else:
                self.stdout.write("\n".join(_in_words(filed, report, rules)))
        if len(sheets) > 1 and not options["json"]:
            self.stdout.write(f"\n{len(sheets)} sheets, {wrong or 'none'} with an error.")
        if wrong:
            sys.exit(1)


def _row_number(filed: FiledSheet, about: Finding | Suspect) -> int | None:
    """Which of a sheet's rows is meant. In a file the final score is a row like the others."""
    return len(filed.lines) if about.field == "final" else about.hand


def _line_number(filed: FiledSheet, finding: Finding) -> int | None:
    row = _row_number(filed, finding)
    return filed.lines[row - 1] if row else None


def _as_json(filed: FiledSheet, report: Report) -> dict[str, object]:
    return {
        "sheet": filed.label,
        "ok": report.ok,
        "score": list(report.score),
        "winner": report.winner,
        "findings": [
            {
                "severity": finding.severity,
                "hand": _row_number(filed, finding),
                "message": finding.message,
                "code": finding.code,
                "line": _line_number(filed, finding),
            }
            for finding in report.findings
        ],
        "suspects": [
            {"hand": _row_number(filed, suspect), "field": _column(filed, report, suspect)}
            for suspect in report.suspects
        ],
        "ambiguous": report.ambiguous,
    }


def _column(filed: FiledSheet, report: Report, suspect: Suspect) -> str:
    if suspect.field != "final":
        return suspect.field
    pairs = zip(TOTALS, filed.sheet.final or (), report.score, strict=True)
    return next(column for column, written, added in pairs if written != added)


def _in_words(filed: FiledSheet, report: Report, rules: Rules) -> Iterator[str]:
    names = [f"Seat {seat}" for seat in "1234"] if rules.is_draw_game else ["NS", "EW"]
    score = ", ".join(f"{name} {total}" for name, total in zip(names, report.score, strict=False))
    winner = "no winner" if report.winner is None else f"won by {names[report.winner]}"
    title = f"Sheet {filed.label}" if filed.label else "The sheet"
    yield (
        f"{title} adds up: {score}; {winner}."
        if report.ok
        else f"{title} has an error: {score} by its hands."
    )
    for finding in report.findings:
        line = _line_number(filed, finding)
        yield f"  {finding.severity.capitalize()}{f' on line {line}' if line else ''}. {finding.message}"
    if report.suspects:
        yield "  Look on the paper, likeliest first:"
        yield from (f"    {suspect.message}" for suspect in report.suspects[:SUSPECTS_SHOWN])
    if len(report.suspects) > SUSPECTS_SHOWN:
        yield f"    And {len(report.suspects) - SUSPECTS_SHOWN} more, which --json lists."
