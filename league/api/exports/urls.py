from django.urls import path

from league.api.exports import downloads, paper
from league.files.exports.event_files import EVENT_FILES
from league.models import Import

urlpatterns = [
    *(downloads.template_route(kind, suffix) for kind in Import.Kind for suffix in ("csv", "xlsx")),
    *(downloads.event_route(table, suffix) for table, suffix in EVENT_FILES),
    path("publish/site.zip", downloads.StaticCopy.as_view({"get": "retrieve"}), name="api-static-copy"),
    paper.route("events/<slug:slug>/schedule.pdf", "event_schedule", "schedule"),
    paper.route("events/<slug:slug>/brackets.pdf", "brackets", "brackets"),
    paper.route("events/<slug:slug>/sheets.pdf", "event_sheets", "all-sheets"),
    paper.route("events/<slug:slug>/rounds/<int:round_id>/seating.pdf", "seating", "seating"),
    paper.route("events/<slug:slug>/rounds/<int:round_id>/sheets.pdf", "round_sheets", "sheets"),
    paper.route("events/<slug:slug>/rules/blank-sheets.pdf", "event_blank", "event-blank-sheets"),
    paper.route("events/<slug:slug>/rules/card.pdf", "event_card", "event-rules"),
    paper.route("rules/<slug:key>/blank-sheets.pdf", "blank", "blank-sheets"),
    paper.route("rules/<slug:key>/card.pdf", "card", "rule-card"),
]
