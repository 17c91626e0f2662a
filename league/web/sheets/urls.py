"""The routes for score sheets."""

from django.urls import path

from league.web.sheets import entry, history, misplaced

urlpatterns = [
    path("events/<slug:slug>/matches/<int:match_id>/games/<int:game>/", entry.sheet, name="sheet"),
    path(
        "events/<slug:slug>/matches/<int:match_id>/games/<int:game>/check/", entry.check, name="check-sheet"
    ),
    path(
        "events/<slug:slug>/matches/<int:match_id>/games/<int:game>/misplaced/",
        misplaced.misplaced,
        name="misplaced-sheet",
    ),
    path("events/<slug:slug>/matches/<int:match_id>/history/", history.history, name="history"),
    path("events/<slug:slug>/versions/<int:version_id>/restore/", history.restore, name="restore-version"),
    path("events/<slug:slug>/versions/<int:version_id>/confirm/", history.confirm, name="confirm-version"),
    path("events/<slug:slug>/versions/<int:version_id>/discard/", history.discard, name="discard-draft"),
]
