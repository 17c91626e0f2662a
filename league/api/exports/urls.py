from django.urls import path

from league.api.exports.downloads import StaticCopy, event_view, template_view
from league.api.exports.paper import Paper

_EVENT = "events/<slug:slug>"
_ROUND = f"{_EVENT}/rounds/<int:round_id>"

urlpatterns = [
    path("imports/templates/roster.csv", template_view("roster", "csv"), name="api-roster-template-csv"),
    path("imports/templates/roster.xlsx", template_view("roster", "xlsx"), name="api-roster-template-xlsx"),
    path("imports/templates/scores.csv", template_view("scores", "csv"), name="api-scores-template-csv"),
    path("imports/templates/scores.xlsx", template_view("scores", "xlsx"), name="api-scores-template-xlsx"),
    path("imports/templates/hands.csv", template_view("hands", "csv"), name="api-hands-template-csv"),
    path("imports/templates/hands.xlsx", template_view("hands", "xlsx"), name="api-hands-template-xlsx"),
    path(f"{_EVENT}/standings.csv", event_view("standings", "csv"), name="api-standings-csv"),
    path(f"{_EVENT}/standings.xlsx", event_view("standings", "xlsx"), name="api-standings-xlsx"),
    path(f"{_EVENT}/standings.pdf", event_view("standings", "pdf"), name="api-standings-pdf"),
    path(f"{_EVENT}/standings.png", event_view("standings", "png"), name="api-standings-png"),
    path(f"{_EVENT}/standings.txt", event_view("standings", "txt"), name="api-standings-txt"),
    path(f"{_EVENT}/schedule.csv", event_view("schedule", "csv"), name="api-schedule-csv"),
    path(f"{_EVENT}/schedule.xlsx", event_view("schedule", "xlsx"), name="api-schedule-xlsx"),
    path(f"{_EVENT}/hands.csv", event_view("hands", "csv"), name="api-hands-csv"),
    path(f"{_EVENT}/hands.xlsx", event_view("hands", "xlsx"), name="api-hands-xlsx"),
    path(f"{_EVENT}/winners.png", event_view("winners", "png"), name="api-winners-png"),
    path("publish/site.zip", StaticCopy.as_view({"get": "retrieve"}), name="api-static-copy"),
    path(f"{_EVENT}/schedule.pdf", Paper.as_view({"get": "event_schedule"}), name="api-schedule-pdf"),
    path(f"{_EVENT}/brackets.pdf", Paper.as_view({"get": "brackets"}), name="api-brackets-pdf"),
    path(f"{_EVENT}/sheets.pdf", Paper.as_view({"get": "event_sheets"}), name="api-all-sheets-pdf"),
    path(f"{_ROUND}/seating.pdf", Paper.as_view({"get": "seating"}), name="api-seating-pdf"),
    path(f"{_ROUND}/sheets.pdf", Paper.as_view({"get": "round_sheets"}), name="api-sheets-pdf"),
    path(
        f"{_EVENT}/rules/blank-sheets.pdf",
        Paper.as_view({"get": "event_blank"}),
        name="api-event-blank-sheets-pdf",
    ),
    path(f"{_EVENT}/rules/card.pdf", Paper.as_view({"get": "event_card"}), name="api-event-rules-pdf"),
    path("rules/<slug:key>/blank-sheets.pdf", Paper.as_view({"get": "blank"}), name="api-blank-sheets-pdf"),
    path("rules/<slug:key>/card.pdf", Paper.as_view({"get": "card"}), name="api-rule-card-pdf"),
]
